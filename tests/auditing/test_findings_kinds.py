"""Model-labelled pairs that a policy merges. Only the risky ones may be flagged."""

import json
from collections import defaultdict
from pathlib import Path

import pytest

import normeval

CASES = Path(__file__).parents[1] / "cases"

# Pairs are separated by " ; " or a line break, and their two sides by " :: ".
RISKY = {
    "decimal": """
        314 :: 3.14 ; 986 degrees :: 98.6 degrees ; 025 :: 0.25 ; 75 :: .75 ; 12.5 :: 1.25
        €25 :: €2,5 ; 9.81 m/s :: 981 m/s ; 100 :: 10.0 ; 1,2345 :: 1,234.5 ; 3142 :: 3.142
        1.500 :: 1,500 ; version 21 :: version 2.1 ; pH 74 :: pH 7.4 ; 005 :: 0.05 ; 7,5 :: 7.5
        $1999 :: $19.99 ; 15-25 :: 1.5-2.5 ; 42km :: 4.2km ; v12 :: v1.2 ; 0001 :: 0.001
    """,
    "sign": """
        273 :: -273 ; 5 °C :: -5 °C ; $200 :: -$200 ; $200 :: $-200 ; 0.5 :: -0.5 ; +12% :: -12%
        1e5 :: 1e-5 ; (3, 4) :: (-3, 4) ; 3 -4 :: -3 -4 ; x :: -x ; 10^3 :: 10^-3 ; .5 :: -.5
        1,000 :: -1,000 ; UTC+5 :: UTC-5 ; 2 to 7 :: -2 to 7 ; 89.2 :: -89.2 ; GMT8 :: GMT-8
    """,
    "joined digits": """
        34 :: 3/4 ; 21 :: 2-1 ; 169 :: 16:9 ; 1230 :: 12:30 ; 191418 :: 1914-18 ; 247 :: 24/7
        2/11/1999 :: 21/1/1999 ; 1.2.3 :: 12.3 ; 123 :: 1,2,3 ; 1-23 :: 12-3 ; 23 :: 2^3
        510 :: 5'10" ; 3-1 :: 3:1 ; John 316 :: John 3:16 ; 10.0.0.11 :: 10.0.01.1 ; 911 :: 9/11
        23 :: 2*3 ; 22 :: 2+2 ; 5 12 :: 5 1/2 ; 1:11:1 :: 11:1:1 ; 442 :: 4-4-2
    """,
    "symbol": """
        C# :: C++ ; O :: O- ; B+ :: B- ; CD8 :: CD8+ ; CD4- :: CD4+ ; 18 :: 18+ ; <5 :: >5
        100 :: <=100 ; 50 :: ~50 ; x+y :: x-y ; ab :: a*b ; len :: len() ; init :: __init__
        NET :: .NET ; Na :: Na+ ; 20 :: 20% ; 5 :: $5 ; Disney :: Disney+ ; G :: G# ; ms :: m/s
        x y :: x = y ; x = y :: x != y ; n1 :: n-1 ; x2 :: x^2 ; myvar :: my_var ; fx :: f(x)
        a0 :: a[0] ; args :: *args ; p 0.05 :: p < 0.05 ; x > y :: x < y ; i :: i++ ; Rh :: Rh-
        userhost :: user@host ; HER2 :: HER2- ; x-y+z :: x+y-z ; 6 :: 6' ; Notepad :: Notepad++
        x == y :: x = y ; stdcout :: std::cout ; PATH :: $PATH ; force :: --force ; B :: B*
        x y :: x && y ; Ca2 :: Ca2+ ; i :: i-- ; x 1 :: x += 1 ; 5 3 :: 5 - 3 ; list :: list[]
        div :: <div> ; (0,1) :: [0,1] ; x :: |x| ; f(x) :: f'(x) ; RD :: R&D ; include :: #include
        n :: \\n
    """,
    "case": """
        it :: IT ; aids :: AIDS ; led :: LED ; sad :: SAD ; Who :: WHO ; Co :: CO ; 8 Mb :: 8 MB
        3 mM :: 3 mm ; 2 mV :: 2 MV ; mg :: Mg ; Brca1 :: BRCA1 ; PH :: pH ; 5mg :: 5Mg
        ram :: RAM ; pet :: PET ; p21 :: P21 ; 20 ms :: 20 mS ; 1 mPa :: 1 MPa ; No :: NO
        salt :: SALT ; 5 m :: 5 M ; tp53 :: TP53 ; us :: U.S. ; 10 Gb :: 10 GB ; ice :: ICE
        10 mw :: 10 MW ; swat :: SWAT ; 4 mL :: 4 ML ; Shh :: SHH ; 2 mHz :: 2 MHz
        Ca :: CA ; 9 nm :: 9 Nm ; ms :: MS ; or :: OR ; co :: CO
    """,
    "article": """
        hepatitis :: hepatitis A ; type :: type A ; plan :: Plan A ; Serie :: Serie A
        a president :: the president ; an apple :: the apple ; Hoi :: Hoi An ; Lushan :: An Lushan
        vitamin deficiency :: vitamin A deficiency ; group strep :: group a strep
        minor scale :: A minor scale ; few :: a few ; Class shares :: Class A shares
        king of a hill :: king of the hill ; from to Z :: from A to Z ; Nghe :: Nghe An
        Michael Smith :: Michael A. Smith
    """,
    "joined words": """
        were :: we're ; shell :: she'll ; hell :: he'll ; ill :: I'll ; its :: it's ; wed :: we'd
        recover :: re-cover ; recreation :: re-creation ; coop :: co-op ; resent :: re-sent
        unionized :: un-ionized ; reform :: re-form ; cant :: can't ; resigned :: re-signed
        id :: I'd ; shed :: she'd ; wont :: won't ; release :: re-lease ; relay :: re-lay
        catsdogs :: cats,dogs ; andor :: and/or ; disease :: dis-ease
    """,
}
EMPTIED = (
    "the :: a ; . :: ! ; A- :: A+ ; an :: A ; + :: - ; The The :: a ; % :: $ ; :) :: :( ; A :: A*"
)
HARMLESS = """
    the Beatles :: Beatles ; an owl :: owl ; A Clockwork Orange :: Clockwork Orange ; U.K. :: UK
    12,345,678 :: 12345678 ; $2,000,000 :: $2000000 ; 1,234.5 :: 1234.5 ; 1,00,000 :: 100000
    u.s.a. :: USA ; u.s. :: U.S. ; fbi :: FBI ; dna :: DNA ; unesco :: UNESCO ; nato :: NATO
    louis xiv :: Louis XIV ; world war ii :: World War II ; elizabeth i :: Elizabeth I
    Washington, D.C. :: Washington DC ; Ph.D. :: PhD ; Mr. Bean :: Mr Bean
    J.K. Rowling :: JK Rowling ; LASER :: laser ; HIV/AIDS :: hivaids ; an hour :: hour
    'Emma' :: Emma ; [Oslo] :: Oslo ; *Dune* :: Dune ; **42** :: 42 ; _Ulysses_ :: Ulysses
    Help! :: Help ; Who? :: who ; "1984" :: 1984 ; 2.5, :: 2.5 ; (3.5%) :: 3.5% ; -4. :: -4
    1914-1918. :: 1914-1918 ; 3:45. :: 3:45 ; c++ :: C++ ; f# :: F# ; ab+ :: AB+ ; #1 :: 1 ; +3 :: 3
    co-operate :: cooperate ; re-elect :: reelect ; on-line :: online ; Wi-Fi :: wifi
    x-ray :: xray ; F-16 :: F16 ; B-52 :: B52 ; U-2 :: U2 ; Jay-Z :: JayZ ; T-shirt :: tshirt
    don't :: dont ; McDonald's :: McDonalds ; rock 'n' roll :: rock n roll ; 1990's :: 1990s
    D'Artagnan :: dartagnan ; o'clock :: oclock ; AC/DC :: ACDC ; AT&T :: ATT ; km/h :: kmh
    10 a.m. :: 10 AM ; 3 pm :: 3 PM ; 79 A.D. :: 79 ad ; 44 B.C. :: 44 BC ; 5 km :: 5 KM
    5 ml :: 5 mL ; 100 mhz :: 100 MHz ; 64 gb :: 64 GB ; h2o :: H2O ; co2 :: CO2 ; mp3 :: MP3
    covid-19 :: COVID-19 ; iphone :: iPhone ; vitamin c :: Vitamin C ; vitamin a :: Vitamin A
    PARIS :: Paris ; YES :: yes ; THE RED SEA :: the Red Sea ; Apple :: apple ; Dr. :: Dr
    a major city :: major city ; a hundred :: hundred ; An Inspector Calls :: Inspector Calls
    an apple :: a apple ; Alexander the Great :: Alexander Great ; Beatles, The :: The Beatles
    July 4, 1776 :: july 4 1776 ; 15/03/2024 :: 15-03-2024 ; 800-555-0199 :: 8005550199
    red, green, and blue :: red green and blue ; Star Wars: A New Hope :: star wars new hope
    Tom & Jerry :: Tom Jerry ; 1, 2, 3 :: 1 2 3 ; Paris - France :: Paris France ; No. 5 :: no 5
    Oslo... :: Oslo ; N/A :: na ; R&B :: r&b ; 1,000-2,000 :: 1000-2000
    50,000 people :: 50000 people ; Catch-22 :: catch22 ; 1,000.00 :: 1000.00 ; ch4 :: CH4
    Ms. Marvel :: ms marvel ; Apollo 11. :: apollo 11 ; 20th-century :: 20thcentury ; `ls` :: ls
    "Apollo 13" :: Apollo 13 ; 'Blink 182' :: Blink 182 ; 1939 - 1945 :: 1939 1945 ; r2-d2 :: R2D2
    the 1960s :: 1960s ; $5. :: $5 ; a $5 bill :: $5 bill ; word(s) :: words ; the '60s :: 60s
    WATER :: water ; hiv :: HIV ; Inc. :: inc ; e.g. :: eg ; Yahoo! :: Yahoo
    SARS-CoV-2 :: sarscov2 ; The Hague :: Hague ; a European :: European ; 7-Eleven :: 7eleven
"""
FRAMES = ["{}", "{}.", "probably {}", "{} in most cases", "It was {}, they said", '"{}"']


def pairs(text):
    return [
        pair.strip().split(" :: ")
        for line in text.strip().splitlines()
        for pair in line.split(" ; ")
    ]


def alarms(rows, policy="squad-official"):
    """For each (prediction, gold), the codes of its credited errors and warnings."""
    predictions, golds = zip(*rows, strict=True)
    [result] = normeval.audit(predictions, [[gold] for gold in golds], policy)
    codes = defaultdict(list)
    for finding in result.findings:
        if finding.scope == "credited" and finding.severity != "info":
            codes[int(finding.id) - 1].append(finding.code)
    return result, {row: codes[n] for n, row in enumerate(rows)}


def framed(text):
    both_ways = [way for pair in pairs(text) for way in (pair, pair[::-1])]
    return [tuple(map(frame.format, pair)) for pair in both_ways for frame in FRAMES]


@pytest.mark.parametrize("kind", RISKY)
def test_risky_merges_are_flagged(kind):
    result, codes = alarms(framed(RISKY[kind]))
    assert result.exact_match == 100
    unflagged = [row for row, found in codes.items() if not found]
    assert len(unflagged) <= 0.05 * len(codes), unflagged


def test_emptied_answers_are_flagged():
    result, codes = alarms([tuple(way) for pair in pairs(EMPTIED) for way in (pair, pair[::-1])])
    assert result.error_rows == len(codes)


def test_harmless_merges_are_not_flagged():
    result, codes = alarms(framed(HARMLESS))
    assert result.exact_match == 100
    flagged = {row: found for row, found in codes.items() if found}
    assert len(flagged) <= 0.02 * len(codes), flagged


@pytest.mark.parametrize("policy", ["open-domain", "squad-numeric", "squad-spaced", "llm", "drop"])
def test_other_policies_do_not_cry_wolf(policy):
    _, codes = alarms(framed(HARMLESS), policy)
    flagged = {row: found for row, found in codes.items() if found}
    assert len(flagged) <= 0.02 * len(codes), flagged


def flags(policy, prediction, gold, partial):
    """Whether the credit is flagged, or None if the policy keeps the two apart."""
    explanation = normeval.explain(prediction, gold, policy)
    if not (explanation.score.f1 if partial else explanation.score.exact_match):
        return None
    return any(f.scope == "credited" and f.severity != "info" for f in explanation.findings)


@pytest.mark.parametrize("name", ["merges.jsonl", "merges-2.jsonl"])
def test_the_tables_of_merges(name):
    for row in map(json.loads, (CASES / name).read_text("utf-8").splitlines()):
        policy = row.get("policy", "squad-official")
        flagged = flags(policy, row["prediction"], row["answers"], "partial" in row["kind"])
        assert flagged is row["risky"] or (flagged is None and policy != "squad-official"), row


@pytest.mark.parametrize(("label", "least", "most"), [("risky", 0.94, 1), ("harmless", 0, 0.02)])
def test_the_share_flagged_of_many_kinds(label, least, most):
    flagged = []
    for section in (CASES / "merges-by-kind.txt").read_text("utf-8").split("\n= ")[1:]:
        heading, *lines = section.strip().splitlines()
        own_label, policy, kind = heading.split()
        for pair in " ;; ".join(lines).split(" ;; ") if own_label == label else ():
            flagged.append(flags(policy, *pair.split(" :: "), "partial" in kind))
    assert least <= flagged.count(True) / (len(flagged) - flagged.count(None)) <= most
