"""Attacks as they are pasted from a book."""

import pytest

from emberwatch.model.refusal import Refusal
from emberwatch.notation import stat_block


@pytest.mark.parametrize("lead", ["", "Melee Attack: +4 to hit, reach 5 ft., one target. "])
def test_the_damage_of_a_hit_is_read(lead):
    pasted = f"{lead}Hit: 7 (2d4 + 2) piercing damage."
    assert stat_block.rollable_dice(pasted) == "2d4 + 2 piercing damage"
    assert stat_block.attacks(f"Bite: {pasted}")[0].dice == "2d4 + 2 piercing damage"


@pytest.mark.parametrize(
    ("pasted", "advice"),
    [
        ("1d6 + poison", "1d6 + 1d4 poison, or leave out the plus"),
        ("1d6 plus poison", "leave out the plus"),
        ("1d4,1d4", "write 1d4+1d4 to"),
        ("1d4, 1d4; d6", "write 1d4+1d4+d6 to"),
    ],
)
def test_a_refusal_says_what_to_write(pasted, advice):
    with pytest.raises(Refusal) as refused:
        stat_block.rollable_dice(pasted)
    assert advice in str(refused.value)
