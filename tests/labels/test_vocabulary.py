import pytest

from threadsift.labels.resolution.roles import ROLES, PhraseWeights, read_roles, shipped_phrase_weights
from threadsift.labels.resolution.vocabulary import Speech, Vocabulary


def phrases(known, *speeches):
    vocabulary = Vocabulary(known)
    found = [[] for _ in speeches]
    for number, place in zip(*vocabulary.phrases_in(speeches), strict=True):
        found[place].append(vocabulary.spelled(number))
    return [sorted(each) for each in found]


def test_words_and_pairs_count_once_and_again_under_their_marks():
    [found] = phrases(["it", "works"], Speech("It works", by_author=True))
    marked = ["<it", "<works", "<it works", "<works $", ">it", ">works", "+it", "+works"]
    assert found == sorted(["it", "works", "^ it", "it works", "works $", *marked])


def test_an_unknown_word_makes_no_phrase_and_parts_its_neighbours():
    [found] = phrases(["it", "works"], Speech("Ada it never works works cuDNN", by_author=False))
    assert [phrase for phrase in found if phrase[0] not in "<>"] == ["it", "works", "works works"]


def test_only_the_first_twelve_words_open_and_the_last_eight_close():
    letters = "abcdefghijklmnopqrstuvwxyz"
    [found] = phrases(letters, Speech(" ".join(letters), by_author=False))
    assert "".join(phrase[1] for phrase in found if phrase[0] == "<" and " " not in phrase) == letters[:12]
    assert max(phrase for phrase in found if phrase[0] == "<" and " " in phrase) == "<k l"
    assert "".join(phrase[1] for phrase in found if phrase[0] == ">") == letters[-8:]


def test_a_reply_is_read_the_same_alone_and_among_others():
    replies = ["Thanks, that fixed it!", "", "显存不足", "Try a smaller batch.", "Still the same error. " * 100]
    speeches = [Speech(prose, by_author) for prose in replies for by_author in (True, False)]
    weights = shipped_phrase_weights()
    for speech, roles in zip(speeches, weights.roles_of(speeches), strict=True):
        assert roles == pytest.approx(read_roles(*speech, weights), abs=1e-12)
        assert sum(roles) == pytest.approx(1)
    assert weights.roles_of([]) == []


def test_roles_follow_the_weights_of_the_phrases_and_of_the_speaker():
    def row(**weights):
        return [weights.get(role, 0) for role in ROLES]

    weights = PhraseWeights({"[author]": row(), "[other]": row(fix=10), "works": row(worked=30), "<no": row(failed=5)})
    of_author, of_other = weights.roles_of([Speech("It works, it works", True), Speech("Hello", False)])
    assert of_author.worked / of_author.other == pytest.approx(3.825, abs=0.001)  # e ** (3 / sqrt(1 + 4))
    assert of_other.fix / of_other.other == pytest.approx(2.718, abs=0.001)
