"""A problem's title and question, over its form; and the card in which they are typed."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from nbcore.bayes.solution import LONGEST_QUESTION, LONGEST_TITLE, Story
from nbgui.widgets import status
from nbgui.widgets.buttons import icon_button
from nbgui.widgets.layout import across, caption, down, panel
from nbgui.widgets.popover import Popover
from nbgui.widgets.text import Text, set_property, show_text

_CARD_WIDTH = 380
_INVITATION = "Click the pencil to write your own."
_UNTITLED = "No title or question yet"


class StoryBox(QWidget):
    """`edited` gives the title and the question."""

    edited = Signal(str, str)

    def __init__(self) -> None:
        super().__init__()
        self.title, self.question = Text(strong=True), Text()
        self.edit_button = icon_button("pencil", "Write the title and the question")
        self.title_field = QLineEdit(maxLength=LONGEST_TITLE)
        self.title_field.setAccessibleName("The problem's title")
        self.title_field.textEdited.connect(self._announce)
        self.question_field = QPlainTextEdit(tabChangesFocus=True)
        self.question_field.setAccessibleName("The problem's question")
        self.question_field.textChanged.connect(self._announce)
        title = caption("Title", self.title_field, strong=True), self.title_field
        question = caption("Question", self.question_field, strong=True), self.question_field
        card = panel(down(*title, 4, *question, spacing=4))
        Popover(self.edit_button, "The title and the question", card, _CARD_WIDTH)
        top = across((self.title, 1), self.edit_button)
        top.setAlignment(self.edit_button, Qt.AlignmentFlag.AlignTop)
        self.setLayout(down(top, self.question, None, spacing=0))

    def show_story(self, story: Story, *, keeps_room: bool) -> None:
        has_gone = keeps_room and not story.question and not self.question.isHidden()
        self.setMinimumHeight(self.height() * has_gone)
        self.title.setText(story.title or ("Untitled" if story.question else _UNTITLED))
        set_property(self.title, "tone", "" if story.title else "muted")
        self.question.setText(_INVITATION if has_gone else story.question)
        set_property(self.question, "tone", "muted" if has_gone else "")
        self.question.setVisible(has_gone or bool(story.question))
        show_text(self.title_field, story.title)
        if self.question_field.toPlainText() != story.question:
            with QSignalBlocker(self.question_field):
                self.question_field.setPlainText(story.question)

    def _announce(self) -> None:
        question = self.question_field.toPlainText()
        if len(question) > LONGEST_QUESTION:
            status.tell(self, f"A question has up to {LONGEST_QUESTION:,} characters.")
            self.question_field.setPlainText(question[:LONGEST_QUESTION])
        else:
            self.edited.emit(self.title_field.text(), question)
