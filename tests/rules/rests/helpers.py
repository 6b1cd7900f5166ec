def any_house_rules(chance, gains=("0", "1", "3", "1/4", "1/3", "1/2", "2/3", "all")):
    """Returns a command that changes about half of the rules, or one time in four none of them."""
    if not chance.randrange(4):
        return ""
    values = dict.fromkeys(["short_hp", "long_hp", "short_stamina", "unsafe_stamina", "safe_stamina"], gains)
    values |= {"long_rest": ("4h", "4h30m", "7h", "8h", "10h", "12h"), "short_rests": (0, 1, 2, 5)}
    picks = (f"{rule}={chance.choice(['book', chance.choice(its)])}" for rule, its in values.items())
    return f"setup {' '.join(picks)}"


def without_stretches(campaign):
    """Leaves out the record of each stretch of rest, which says how it was reached."""
    return campaign.with_characters(it.but(stretch=None) for it in campaign.characters)


def without_checks(campaign):
    """Also leaves out fatigue Checks, which a night clears only if an earlier step raised them (F2)."""
    tired = (it for it in campaign.characters if it.health)
    return without_stretches(
        campaign.with_characters(it.but(health=it.health.but(check_due=False)) for it in tired)
    )
