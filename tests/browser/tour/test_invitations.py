"""A server with --invite-only: its owner, someone who is invited, and a visitor."""

from tests.browser.kept import expected_refusals, invitation_link, make_invite_only, owners_link
from tests.browser.tour.tour import route


@route()
async def test_inviting_and_withdrawing(tour):
    await make_invite_only(tour.server)
    link = await invitation_link(tour.server)
    aunt = await tour.player(link)
    await tour.stop(aunt, "invitation.accepted")
    owner = await tour.player(await owners_link(tour.server))
    await tour.tap(owner, "invitation.title")
    await tour.stop(owner, ".invitations .qr")
    await tour.tap(owner, "invitation.withdraw")
    await tour.glance(owner, "invitation.withdraw.sure")
    await tour.tap(owner, "invitation.withdraw")
    await tour.glance(owner, "owner.replaced")
    await aunt.page.reload()
    await tour.stop(aunt, "invitation.ended")
    await tour.tap(aunt, "settings.more")
    await tour.stop(aunt, "record.title")
    expected_refusals(aunt, 403)
