- reason: other_order
  decides: |
    They lost 3-1. | 1-3
    It ended 3 to 1. | 1–3
    pear apple mango | apple mango pear | Sort these words: pear apple mango
    apple mango | apple mango pear | Sort these words: pear apple mango
    9, 4, 1 | 1, 4, 9 | Give the numbers in ascending order.
    Mars, Venus and Earth | Venus, Earth, Mars | List them from nearest to farthest.
    Mars, Venus | Venus, Mars | Which came first and second, respectively?
    Mars, Venus and Earth | Venus, Earth, Mars | Name them, smallest first.
    Mars > Venus > Earth | Venus > Earth > Mars
    larva → egg → pupa | egg → larva → pupa
    6-4, 3-6, 7-5 | 3-6, 6-4, 7-5
    She won 7–5 6–2. | 6–2, 7–5
- reason: threshold_met
  leaves: |
    They lost 1-3. | 1–3
    Sorted, 9, 4 and 1 become 1, 4 and 9. | 1, 4, 9 | Sort the numbers.
    Danube and Rhine | Rhine and Danube | Which rivers did they cross in order to flee?
    It goes from egg to larva to pupa. | egg → larva → pupa
    She won 7-6 (7-3), 6-4. | 7-6, 6-4
    1939-1945 and 1914-1918 | 1914-1918 and 1939-1945
