from concurrent.futures import ThreadPoolExecutor


def test_a_poll_waits_for_a_change_and_gives_the_new_view(served):
    view = f"{served.url('Mara')}/view"
    first = served.client.get(view)
    assert first.text in served.client.get(served.url("Mara")).text
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(served.client.get, view, params={"seen": first.headers["x-version"]})
        served.do("rename Tam Tamsin")
        assert "Tamsin" in waiting.result().text
    assert waiting.result().headers["x-version"] != first.headers["x-version"]
