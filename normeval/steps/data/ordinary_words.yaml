# Words that an acronym may happen to spell. Such an alias matches only in its own case.
>-
  am an as at be by do go he hi id if in is it me my no of oh ok on or ox so to up us we
  ace act add ado age ago aid ail aim air ale all amp and ant any ape app apt arc are ark arm art
  ash ask ate bad bag ban bar bat bay bed bee bet bid big bin bit bow box boy bud bug bus but buy
  cab cad cam can cap car cat cod cog con cop cot cow cry cub cup cut dad dam day den did die dig
  dim dip doc doe dog don dot dry due ear eat egg ego elf end era eve eye fad fan far fat fax fed
  fee few fig fin fit fix fly fog for fox fun fur gag gap gas gel gem get god got gum gun gut had
  ham has hat hen her him hip his hit hop hot how hub ice ill ink ion its jam jar jet job joy key
  kid kin kit lab lad lag lap law lay led leg let lid lie lip lit log lot low mac mad man map mat
  max may men met mix mob mod mom mop mud nap net new nod nor not now nut oak odd off oil old one
  opt ore our out owl own pad pal pan par pat pay pea pen per pet pie pig pin pit pod pop pot pro
  pub put rag ram ran rap rat raw ray red rib rid rig rim rip rob rod rot row rub run sac sad sag
  sam sap sat saw say sea see set sex she sin sip sir sit six ski sky sob sod son spa spy sub sum
  sun tab tag tan tap tar tax tea ted tee ten the tic tie tin tip toe ton too top toy try two use
  van vat vet via war was wax way web wet who why win won yes yet you zip zoo
  able acid aids aims also arms arts band base beam bear best bird blue body bold bone book cage
  call camp cape card care cars case cash cast cats cell chip city clip coal code cold core cost
  crab dale dark dart dash data date dawn dead deep diet dish door drop earn ease east echo edge
  epic face fact fair fall farm fast fate fear file find fine fire fish flag flow food foot form
  free fuel game gate gift girl goal gold good grid hair hand hard head heal heat help hero
  high hill home hope idea iris iron king lace lamp land last lead leap life like lime line link
  lion list live long love made mail main maps mars mask mass mind mine mode moon more most move
  name nash near nest news next nice node note once open pace page paid pain pair palm park part
  pass past path peak pets pigs pill pink pipe plan play plus pole pool port post pots pure race
  rage rain rare rate read real rest rice rich ride ring rise risk road rock role root rose rule
  safe sage salt same sand save scan seal seed self ship shop side sign sins site skin slam snap
  soap soft soil sold span spin spot star stem step stop swat tags take talk tape task team test
  text that them this tide time tips tool tops tree trip true unit user vast view walk wall warm
  wash wasp wave well west what when wide wild will wind wine wise with wolf wood word work year
  about agile alert apple award basic brain chaos chart child clear crest crown dream eagle earth
  faith first focus force fresh globe grace great green heart house human ideal image laser light
  magic match media model north ocean order paint peace pilot place plain point power pride prime
  prism print quest radar reach right score sense shape share sharp shift smart solid sound south
  space spark speed spice sport stand start state stone storm swift table think touch trace track
  train trust value voice watch water white world
  access action change charge divide impact record select shield spirit sprint stream target
