"""Blanks for the journal."""

from emberwatch.ui.prompts.asking import Asking, Blanks

blanks = Blanks()


@blanks.fills
async def private_line(asking: Asking) -> str:
    remark = f"For you alone. To read the journal: {asking.session.keymap.key('log')}, then J."
    return await asking.words("Journal", remark=remark)


@blanks.fills
async def told_line(asking: Asking) -> str:
    return await asking.words(
        "Tell the players", remark="It goes to their screens and their recap, as typed."
    )
