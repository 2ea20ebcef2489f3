import copy
import pickle
from dataclasses import FrozenInstanceError, asdict, dataclass, field, replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2phearts.frozen import frozen


@frozen
class Quick:
    number: int
    word: str = "a"
    note: str = field(default="", compare=False, repr=False)


@frozen
class Twin(Quick):
    pass


@dataclass(frozen=True, slots=True)
class Usual:
    number: int
    word: str = "a"
    note: str = field(default="", compare=False, repr=False)


CONTENTS = st.tuples(st.integers(0, 1), st.sampled_from("ab"), st.sampled_from("xy"))


@given(CONTENTS, CONTENTS)
def test_it_compares_and_shows_as_a_dataclass_does(one, other):
    assert (Quick(*one) == Quick(*other)) == (Usual(*one) == Usual(*other))
    assert len({Quick(*one), Quick(*other)}) == len({Usual(*one), Usual(*other)})
    assert repr(Quick(*one)) == repr(Usual(*one)).replace("Usual", "Quick")
    assert asdict(Quick(*one)) == asdict(Usual(*one))


def test_another_class_with_the_same_contents_is_unequal():
    assert Quick(1) != Twin(1)
    assert Quick(1) != (1, "a")


def test_it_can_be_copied_but_not_changed():
    value = Quick(1)
    assert pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == value
    assert replace(value, word="b") == Quick(1, "b")
    with pytest.raises(FrozenInstanceError):
        value.word = "b"
    with pytest.raises(FrozenInstanceError):
        del value.number
    with pytest.raises(AttributeError):
        value.another = 1
