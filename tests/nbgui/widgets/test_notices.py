from PySide6.QtGui import QFont
from PySide6.QtWidgets import QLabel

from nbcore.messages import Cure, Notice
from nbgui.widgets.banner import Banner
from tests.support import sample


def test_a_new_notice_has_its_size_at_once(app):
    app.drop(sample("iris"))
    data = app.bench.pages.data
    for count in (1, 0, 2):
        data.show_hints([Notice(f"Hint {at}", Cure.ZEROS_MISSING, "x") for at in range(count)])
        buttons = [banner.button for banner in data.notices.notices.banners]
        assert [each.height() >= each.sizeHint().height() for each in buttons] == [True] * count


def test_a_banners_sign_grows_with_its_font(qtbot):
    banner = Banner("note")
    qtbot.addWidget(banner)
    banner.setFont(QFont(QFont().family(), 30))
    banner.say("A hint")
    (sign,) = (each for each in banner.findChildren(QLabel) if each is not banner.label)
    assert sign.width() >= sign.fontMetrics().horizontalAdvance(sign.text())
