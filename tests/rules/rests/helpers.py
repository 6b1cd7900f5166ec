def without_stretches(campaign):
    """Leaves out the record of each stretch of rest, which says how it was reached."""
    return campaign.with_characters(it.but(stretch=None) for it in campaign.characters)


def without_checks(campaign):
    """Also leaves out fatigue Checks, which a night clears only if an earlier step raised them (F2)."""
    tired = (it for it in campaign.characters if it.health)
    return without_stretches(
        campaign.with_characters(it.but(health=it.health.but(check_due=False)) for it in tired)
    )
