import shutil

import pytest

from tests.support.serving import STRIKE, Group

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_button_from_after_the_backup_accepts_no_other_post(service):
    await service.start()
    group = await Group(service).duel()
    assert await service.launch(service.program, "backup", "copy.db").ended() == 0
    lost = await group.say("Антон", "Делаю шаг.")
    await service.process.stop()
    for file in service.folder.glob("sekundant.db*"):
        file.unlink()
    shutil.copy(service.folder / "copy.db", service.database)
    await service.start()

    card = await group.say("Антон", STRIKE)
    assert await group.press("Судья", "Принять", lost)
    assert await group.posts() == []
    assert await group.press("Судья", "Принять", card) == ""
