"""What `llm` takes for the answer, by kind of output."""

import pytest

import normeval

CHATML = "<|im_start|>{}\n{}<|im_end|>\n".format
LLAMA = "<|start_header_id|>{}<|end_header_id|>\n\n{}<|eot_id|>".format
GEMMA = "<start_of_turn>{}\n{}<end_of_turn>\n".format
HARMONY = "<|start|>{}<|channel|>{}<|message|>{}<|end|>".format

OSLO = [
    # Withdrawals
    "Answer: Bergen\n\n**Correction:** Oslo",
    "<answer>Bergen</answer> Sorry, I meant Oslo",
    "The answer is Bergen. Actually, I think it is Oslo",
    "Answer: Bodø\nNo wait, it is Bergen. Scratch that: Oslo",
    "Die Antwort ist Bergen. Nein, ich meinte Oslo",
    "Answer: Bergen. Hmm, that's not right. Oslo",
    "The answer is Bergen. Never mind, it's Oslo",
    "The answer is Bergen. Oops, typo: Oslo",
    "Answer: Bergen. Or rather, Oslo",
    "Answer: ~~Bergen~~ Oslo",
    "The answer is Oslo. Never mind the rest.",
    "Answer: Oslo\nWait, let me check the map. It holds.",
    # Run-ons, and replies that only use their labels
    "Answer: Oslo\n\n### Problem\nAnd of Peru?\n### Solution\n\\boxed{Lima}",
    "Answer: Oslo\n\nWhat is the capital of Peru?\nAnswer: Lima",
    "Oslo\n\nInput: Peru\nOutput: Lima",
    "Thinking: Bergen?\n\nOslo\n\nQuestion: And of Peru?\nThinking: Cusco?\n\nLima",
    "Sure.\n\nProblem: the capital of Norway\nAnswer: Oslo",
    "Answer: Bergen\n\nProblem: I used an old map.\nAnswer: Oslo",
    "1. Which country?\nAnswer: Norway\n2. Its capital?\nAnswer: Oslo",
    "Sure.\nProblem: Norway's capital\nAnswer: Oslo\n\nProblem: Peru's capital\nAnswer: Lima",
    "Problem 1: Norway's capital\nFinal answer: Oslo\nProblem 2: Peru's\nFinal answer: Lima",
    "Problem 1: the country\nAnswer: Norway\nProblem 2: its capital\nAnswer: Oslo",
    "Sure.\nExample: Peru\nAnswer: Lima\nExample: Norway\nAnswer: Oslo",
    "Answer: Oslo\n\nTrivia: What is the capital of Peru?\nAnswer: Lima",
    # Finishing calls
    '<tool_call>{"name": "finish", "arguments": {"message": "Oslo"}}</tool_call>',
    "<tool_call><function=finish><parameter=message>Oslo</parameter></function></tool_call>",
    'Oslo<tool_response>final_answer("Bergen")</tool_response>',
    # Reasoning
    HARMONY("assistant", "analysis", "Answer: Bergen?") + HARMONY("assistant", "final", "Oslo"),
    "<|channel|>analysis<|message|>Hm.<|end|><|channel|>final<|message|>**Oslo**",
    '<|channel|>final <|constrain|>json<|message|>{"answer": "Oslo"}<|return|>',
    "analysisWe need the capital. \\boxed{Bergen}?assistantfinalThe answer is Oslo.",
    "analysisSearch.assistantcommentary to=functions.find json{}assistantfinal**Oslo**",
    "finalOslo",
    "◁think▷Bergen?◁/think▷Oslo",
    "[think]Bergen?[/think] Oslo",
    "Bergen?[/THINK]Oslo",
    "<mm:think>Bergen?</mm:think>Oslo",
    "<|begin_of_thought|>Bergen?<|end_of_thought|><|begin_of_solution|>Oslo<|end_of_solution|>",
    "<|START_THINKING|>Bergen?<|END_THINKING|><|START_RESPONSE|>Oslo<|END_RESPONSE|>",
    "<|channel>thought\nBergen?<channel|>Oslo<turn|>",
    "Thinking...\nBergen?\n...done thinking.\n\nOslo",
    "Here are my reasoning steps:\nBergen?\n[BEGIN FINAL RESPONSE]\nOslo\n[END FINAL RESPONSE]",
    "<think>I could use <search> here.</think>Oslo<｜end▁of▁sentence｜>",
    "<Thought>Bergen?</Thought>\n<Output>\nOslo\n</Output>",
    "<|im_start|>think\nBergen?\n<|im_start|>answer\nOslo<|im_end|>",
    # Tools
    "<search>q</search>\n<result><answer>Bergen</answer></result>\nOslo",
    "<search>q</search><information>Doc 1</information><result>x</result><answer>Oslo</answer>",
    "<answer>Oslo</answer><search>check</search><information>Answer: Bergen</information>",
    '[TOOL_CALLS][{"name": "f"}][TOOL_RESULTS]{"answer": "Bergen"}[/TOOL_RESULTS]Oslo</s>',
    "<|begin_search_query|>q<|end_search_query|><|begin_search_result|>B<|end_search_result|>Oslo",
    "<｜tool▁calls▁begin｜>f<｜tool▁calls▁end｜><｜tool▁outputs▁begin｜>B<｜tool▁outputs▁end｜>Oslo",
    '<function=find>{"answer": "Bergen"}</function>Oslo',
    "Thought: look\nAction: search\nAction Input: q\nObservation: Q: x?\nFinal Answer: Oslo",
    "Action 1: Search[q]\nObservation 1: Bergen\nThought 2: No.\nAction 2: Finish[Oslo]",
    "Answer: Oslo\n```output\n\\boxed{Bergen}\n```",
    "I could run grep <query> on it.\nAnswer: Oslo",
    "I need no <think> tags, nor `<search>`.\nAnswer: Oslo",
    "[REASONING] Not Bergen. [ANSWER] Oslo",
    # Transcripts
    CHATML("system", "Use <answer>x</answer>") + CHATML("user", "?") + CHATML("assistant", "Oslo"),
    CHATML("assistant", "\\boxed{Bergen}") + CHATML("user", "No") + CHATML("assistant", "Oslo"),
    CHATML("assistant", "Oslo") + CHATML("tool", "<answer>Bergen</answer>"),
    "Oslo<|im_end|>\n" + CHATML("user", "Answer: Bergen"),
    LLAMA("user", "?") + LLAMA("ipython", "Bergen") + LLAMA("assistant", "Oslo"),
    GEMMA("user", "Bergen?") + GEMMA("model", "Oslo"),
    "<s>[INST] ? [/INST] Bergen</s>[INST] Sure? [/INST] Oslo</s>",
    "<|user|>\nBergen?<|end|>\n<|assistant|>\nOslo<|end|>",
    "<｜User｜>Bergen?<｜Assistant｜><think>Hm</think>Oslo",
    "Human: Capital?\n\nAssistant: Bergen\n\nHuman: Sure?\n\nAssistant: Oslo",
    "system\nBe brief.\nuser\nBergen?\nassistant\nOslo",
    "Wait.<tool_call>{}</tool_call>user\n<tool_response>Bergen</tool_response>assistant\nOslo",
    '{"name": "find"}ipython\n\n{"answer": "Bergen"}assistant\n\nOslo',
    "Oslo\nUser: And Sweden?\nAssistant: Stockholm",
    CHATML("assistant", "Oslo\nQ: And Sweden?\nA: Stockholm"),
    "Antwort: Oslo\nFrage: Und Schweden?\nAntwort: Stockholm",
    # JSON
    'Here it is:\n```json\n{\n  "Final Answer": "Oslo",\n}\n```\nHope that helps.',
    '{"answer": "Oslo", "reasoning": "Final answer: Bergen, or \\\\boxed{Bergen}"}',
    '{"steps": [{"answer": "Bergen"}], "answer": "Oslo"}',
    '{"result": {"answer": ["Oslo"]}}',
    '{"answer": "Bergen", "final_answer": "\\u004fslo"}',
    "{'why': 'It's the seat', 'answer': 'Oslo'}",
    '{"why": "line one\nline two", "answer": "Oslo", "confidence": 0.',
    '{"answer": "Bergen"} No: {"answer": "Oslo"}',
    '<answer>{"answer": "Oslo"}</answer>',
    'Answer: {"answer": "Oslo"}',
    # The last mark wins
    "<answer>Bergen</answer> No: \\boxed{Oslo}",
    "\\boxed{Bergen} No: <answer>Oslo</answer>",
    "<answer>Bergen</answer>\n**Final answer:** Oslo",
    "Final answer: Bergen\nOh. \\boxed{Oslo}",
    "Final answer: Bergen\nThat is wrong.\nAnswer: Oslo",
    "Final answer: Bergen\nWait, the answer is Oslo.",
    "\\boxed{Bergen}. So the answer is Oslo.",
    "\\boxed{Bergen}\n\n### Final Answer\nOslo",
    "$\\boxed{Bergen}$ Final answer: Oslo",
    "<answer>Bergen</answer>Final answer: Oslo",
    '{"answer": "Bergen"}\nAntwort: Oslo',
    'Answer: Bergen\n{"answer": "Oslo"}',
    '\\boxed{Bergen} {"answer": "Oslo"}',
    "<answer>Bergen</answer> No. <answer>Oslo",
    "\\boxed{Bergen}, no, \\boxed{Ber\nFinal answer: Oslo",
    "\\boxed{Bergen}. On reflection the final answer is Oslo.",
    "\\boxed{Bergen}. I now realize the answer is Oslo.",
    "<answer>Oslo</answer> It goes between <answer> and </answer>.",
    "[ANSWER]Oslo[/ANSWER]",
    "<|begin_of_box|>Bergen<|end_of_box|> No, it is <|begin_of_box|>\\text{Oslo}<|end_of_box|>",
    # What gives no other answer overrules nothing
    "\\boxed{Oslo}\nThe answer is correct.",
    "\\boxed{Oslo}\nThe answer is a city on a fjord.",
    "\\boxed{Oslo}. If you meant 1250, the answer is Bergen.",
    "\\boxed{Oslo}\nAnswer: The capital of Norway is Oslo.",
    "\\boxed{Oslo}, not \\boxed{Bergen}",
    "\\boxed{Oslo}\n\\boxed{Oslo}",
    "<answer>Oslo</answer> I put it in <answer> tags.",
    # Lead-ins
    "Die Antwort lautet Oslo.",
    "**Endgültige Antwort:** Oslo",
    "Donc la réponse finale est Oslo.",
    "Por lo tanto, la respuesta correcta es: Oslo",
    "Réponse\u00a0: Oslo",
    "这道题的答案是Oslo",
    "Resposta final: Oslo",
    "La risposta è Oslo.",
    "Het antwoord is Oslo.",
    "Итак, окончательный ответ: Oslo",
    "Odpowiedź: Oslo",
    "İyi soru. Cevap: Oslo",
    "Jawaban: Oslo",
    "Đáp án: Oslo",
    "الإجابة النهائية: Oslo",
    "उत्तर: Oslo",
    "想一想。所以最终答案是Oslo。它在南部。",
    "【答案】Oslo",
    "答：Oslo",
    "したがって、答えはOsloです。",
    "정답은 Oslo입니다.",
    "최종 답변: Oslo",
    "คำตอบคือ Oslo",
]
NOTHING = [
    "<|channel|>analysis<|message|>Oslo",
    "analysisThe answer is Oslo",
    HARMONY("assistant", "analysis", "Hm") + HARMONY("functions.f to=assistant", "final", "Oslo"),
    "[THINK]Oslo",
    "<|begin_of_thought|>Oslo",
    "<search>Oslo</search>",
    "<search>q</search><information>Oslo",
    "<tool_response><answer>Oslo</answer></tool_response>",
    "Action: search[q]\nObservation: Oslo",
    CHATML("user", "<answer>Oslo</answer>"),
    CHATML("assistant", "Oslo") + CHATML("user", "Sure?") + "<|im_start|>assistant\n",
    "\\boxed{Oslo} No: \\boxed{\\text{Ber}",
    "\\boxed{Oslo} No: \\boxed",
    "<answer>Oslo</answer> No: \\boxed{",
    "<answer>Oslo</answer> No: <answer>",
    "<|begin_of_box|>Oslo<|end_of_box|> No: <|begin_of_box|>Ber",
    '{"why": "Oslo?", "answer": null}',
    '{"answer": "Oslo"} No: {"answer": "Ber',
]
UNTOUCHED = [
    "analysis of variance",
    "final exam",
    "He [thought] so.",
    "<result>Oslo</result>",
    "System: the nervous system",
    "Observation: it rains",
    '{"city": "Oslo"}',
    "{1, 2}",
    "Die Antwort ist nicht Oslo.",
    "I doubt the final answer is Oslo.",
    "Falsche Antwort: Oslo",
    "答案不是北京",
    "14 + 9 = 23",
    "The Answer: A Novel",
]


def extracted(output, policy="llm"):
    return normeval.load_policy(policy).extraction(output)


@pytest.mark.parametrize("output", OSLO)
def test_the_models_last_answer_is_found(output):
    assert extracted(output) == extracted(output.replace("\n", "\r\n")) == "Oslo"


@pytest.mark.parametrize("output", NOTHING)
def test_no_answer_was_given(output):
    assert extracted(output) == ""


@pytest.mark.parametrize("output", UNTOUCHED)
def test_a_look_alike_stays(output):
    assert extracted(output) == output


@pytest.mark.parametrize(
    ("output", "answer"),
    [
        (r"$x = \boxed{2}$ or $x = \boxed{5}$", "2 or 5"),
        (r"\(\boxed{1}\), \(\boxed{4}\), and \(\boxed{9}\)", "1, 4, and 9"),
        (r"\[ \boxed{2} \quad \text{and} \quad \boxed{5} \]", "2 and 5"),
        (r"First \boxed{7}. Then the roots are \boxed{2}, \boxed{5}", "2, 5"),
        (r"\boxed{4} no, \boxed{5}", "5"),
        ("\\boxed{18}\nSo the answer is 18 dollars.", "18"),
        ("\\boxed{5}\nFinal answer: 5 million", "5 million"),
        ("\\boxed{5}\nFinal answer: -5", "-5"),
        ("\\boxed{York}\nFinal answer: New York", "New York"),
        ("The answer is 3 x 4 = 12 apples.", "12 apples"),
        ("Answer: Total = $3.50 + $2 = $5.50", "$5.50"),
        ("Answer: 3 cats + 4 cats = 7 cats", "7 cats"),
        ("Final answer: (8 - 2) / 4 = 6/4 = 1.5", "1.5"),
        (r"\boxed{6 \times 7 = 42}", "42"),
        ("<answer>20% of 50 = 10</answer>", "10"),
        ("Answer: 120 + 45 + 9 = 174. Hope this helps!", "174"),
        ("\\boxed{air}\nThe answer is carbon dioxide.", "carbon dioxide"),
        ("So $\\boxed 5$.", "5"),
        ("Answer: 2x + 3 = 7", "2x + 3 = 7"),
        ("Answer: 3 + 4 = 5 + 2", "3 + 4 = 5 + 2"),
        ("Answer: 1 + 1 = 2 or 2 + 1 = 3", "1 + 1 = 2 or 2 + 1 = 3"),
        ("Answer: E = mc^2", "E = mc^2"),
        ('{"answer": 3.10}', "3.10"),
        ('{"answer": [1, "b, c", true]}', "1, b, c, true"),
        (r'{"answer": "\frac{1}{2} \times 3"}', r"\frac{1}{2} \times 3"),
        ("**Final Answer:**\n\\[\n42\n\\]", "42"),
    ],
)
def test_the_whole_answer_and_no_more(output, answer):
    assert extracted(output) == answer


@pytest.mark.parametrize(
    ("edits", "output", "answer"),
    [
        ({"configure": {"extract_tag": {"tags": ["city"]}}}, "\\boxed{A} <city>B</city>", "B"),
        ({"configure": {"extract_tag": {"tags": ["city"]}}}, '{"answer": 1} <city>B</city>', "B"),
        ({"configure": {"extract_tag": {"tags": ["city"]}}}, "\\boxed{A} <answer>B</answer>", "A"),
        ({"configure": {"extract_tag": {"tags": ["query"]}}}, "So <query>B</query>", "B"),
        ({"configure": {"remove_reasoning": {"tags": ["plan"]}}}, "<plan>A</plan>B", "B"),
        ({"configure": {"extract_final_answer": {"labels": ["So"]}}}, "\\boxed{A}\nSo: B", "B"),
        ({"without": ["extract_boxed"]}, "\\boxed{B}", "\\boxed{B}"),
        ({"without": ["extract_boxed"]}, "<answer>A</answer> \\boxed{B}", "A"),
        ({"without": ["extract_final_answer"]}, "\\boxed{A}\nFinal answer: B", "A"),
        ({"without": ["extract_tag"]}, "\\boxed{A} <answer>B</answer>", "A"),
        ({"insert_after": {"extract_tag": ["extract_first_line"]}}, "<answer>A\nB</answer>", "A"),
    ],
)
def test_edits_to_the_steps_keep_their_meaning(edits, output, answer):
    assert extracted(output, {"extends": "llm", **edits}) == answer
