import pytest

from fourfall.players import program
from fourfall.players.program import shell_word, split_command


@pytest.fixture(autouse=True)
def on_windows(monkeypatch):
    monkeypatch.setattr(program, "_IS_WINDOWS", True)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (r"python C:\O'Neil\bot.py", ["python", r"C:\O'Neil\bot.py"]),
        (r"C:\O'Neil\py C:\D'Arcy\bot.py", [r"C:\O'Neil\py", r"C:\D'Arcy\bot.py"]),
        (r'java -cp "C:\Ann O Neil\" Bot', ["java", "-cp", "C:\\Ann O Neil\\", "Bot"]),
        (r"'C:\Ann O'Neil\py' 'my bot.py'", [r"C:\Ann O'Neil\py", "my bot.py"]),
        (r'''py "C:\the 'new' one\a.py"''', ["py", r"C:\the 'new' one\a.py"]),
        (
            r"""\\host\bot --name='a b' --in="c d" "" """,
            [r"\\host\bot", "--name=a b", "--in=c d", ""],
        ),
    ],
)
def test_a_windows_command_keeps_its_backslashes_and_apostrophes(command, words):
    assert split_command(command) == words


def test_an_open_quotation_is_refused():
    with pytest.raises(ValueError, match="No closing quotation"):
        split_command('python "my bot.py')


def test_a_path_is_quoted_as_the_command_prompt_needs():
    assert [shell_word(r"C:\a\b.txt"), shell_word("my game.txt")] == [
        r"C:\a\b.txt",
        '"my game.txt"',
    ]
