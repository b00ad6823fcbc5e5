"""Records what sacreBLEU and NLTK give for some token lists, as the answers for test/unit/models/mt-metrics.test.ts.

    python scripts/record-mt-metrics.py > test/fixtures/mt-metrics.json
"""

import json
import random

import nltk
import sacrebleu
from nltk.translate.meteor_score import single_meteor_score
from nltk.translate.nist_score import sentence_nist
from sacrebleu.metrics import BLEU, CHRF, TER

WRITTEN = [
    ("the council approved the plan on monday .", "on monday the plan was approved by the council ."),
    ("prices rose sharply", "prices rose sharply"),
    ("nothing alike here", "quite different words"),
    ("yes", "yes , of course it is"),
    ("she was walking and talking", "she walked and talked"),
    ("a a a b a a", "a b a b a"),
    ("猫 が 魚 を 食 べ た 😀", "魚 を 猫 が 食 べ た"),
    ("x", "y"),
]
WORDS = "the a of cat cats report reported reporter bank rates rose fell , . in on never 3.5".split()


class FirstLetters:
    def stem(self, word: str) -> str:
        return word[:4]


class NoWordNet:
    def synsets(self, word: str) -> list:
        return []


def random_pairs() -> list[tuple[str, str]]:
    """Few distinct words make many ties; the long ones reach TER's beam and its limit on shifts."""
    generator = random.Random(1)
    lengths = [(generator.randint(1, 24), generator.randint(1, 24)) for _ in range(40)] + [(70, 64), (2, 130), (90, 12)]
    return [tuple(" ".join(generator.choices(WORDS, k=n)) for n in pair) for pair in lengths]


def metrics(hypothesis: str, reference: str) -> list[float]:
    found, wanted = hypothesis.split(), reference.split()
    bleus = [BLEU(tokenize="none", effective_order=True, max_ngram_order=n) for n in (1, 2, 3, 4)]
    values = [
        *(bleu.sentence_score(hypothesis, [reference]).score / 100 for bleu in bleus),
        sentence_nist([wanted], found, min(5, len(found))),
        TER().sentence_score(hypothesis, [reference]).score / 100,
        CHRF().sentence_score(hypothesis, [reference]).score / 100,
        single_meteor_score(wanted, found, stemmer=FirstLetters(), wordnet=NoWordNet()),
    ]
    return [round(value, 9) for value in values]


cases = [
    json.dumps({"first": a, "second": b, "forward": metrics(a, b), "backward": metrics(b, a)}, ensure_ascii=False)
    for a, b in WRITTEN + random_pairs()
]
print(f'{{"sacrebleu": "{sacrebleu.__version__}", "nltk": "{nltk.__version__}", "cases": [')
print(",\n".join(cases))
print("]}")
