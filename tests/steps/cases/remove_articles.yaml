- changes:
    the cat: '  cat'
    a: ' '
    x-an-y: x- -y
  leaves: [The cat, another, a_b]
  merges:
  - [vitamin a, vitamin the]
- options: {cautious: true}
  changes:
    the cat: '  cat'
    in a box: in   box
  leaves: [a, the the, long an, vitamin a deficiency, a minor, a and b, a-list]
  merges:
  - [a tiger, the tiger]
- options: {language: fr}
  changes:
    l'arc: ' arc'
    la tour: '  tour'
  leaves: [the lac]
- options: {language: de, cautious: true}
  changes:
    die see: '  see'
  leaves: [die, dieser see]
  merges:
  - [der see, die see]
- options: {language: es}
  changes:
    los andes: '  andes'
  leaves: [losa]
- options: {language: it}
  changes:
    un'isola: ' isola'
  leaves: [isola]
- options: {language: nl}
  changes:
    het huis: '  huis'
  leaves: [heet]
- options: {language: pt}
  changes:
    a casa: '  casa'
  leaves: [casa]
- options: {cautious: true, initials: true}
  changes:
    john a. smith: john a smith
  leaves: [santa. claus]
- options: {initials: true}
  changes:
    john a. smith: john a smith
- options: {whole: tokens}
  changes: {the end: '  end'}
  leaves: [a-list, (a), the.]
