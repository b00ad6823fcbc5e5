"""Writes the vectors of spaCy's en_core_web_lg as GloVe text, for the tables on other vectors in docs/results.md.

    python scripts/results/spacy-vectors.py FILE
"""

import sys

import spacy


def main(path: str) -> None:
    vocabulary = spacy.load("en_core_web_lg").vocab
    with open(path, "w", encoding="utf-8") as file:
        for key, row in vocabulary.vectors.key2row.items():
            word = vocabulary.strings[key]
            # The tokeniser gives only lower case, and no spaces.
            if word.split() == [word.lower()]:
                print(word, *(f"{value:.4g}" for value in vocabulary.vectors.data[row].tolist()), file=file)


if __name__ == "__main__":
    main(sys.argv[1])
