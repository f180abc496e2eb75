"""Characters of a command's words, spelled as codes such as {22} where a shell would harm them.

Command Prompt and the two PowerShells each have their own ways with quotes, `%` and `$`, and no
escape serves all three. So nbgui reads its own, in a command that holds `--coded`.
"""

import re
from collections.abc import Sequence

FLAG = "--coded"
CODE = re.compile(r"\{(10[0-9A-Fa-f]{4}|[0-9A-Fa-f]{2,5})\}")


def code_of(letter: str) -> str:
    """
    >>> code_of('"'), code_of("日")
    ('{22}', '{65E5}')
    """
    return f"{{{ord(letter):02X}}}"


def decoded(words: Sequence[str]) -> list[str]:
    """
    >>> decoded(["5{25}", "--coded"]), decoded(["5{25}"])
    (['5%'], ['5{25}'])
    """
    if FLAG not in words:
        return list(words)
    return [CODE.sub(lambda code: chr(int(code[1], 16)), word) for word in words if word != FLAG]
