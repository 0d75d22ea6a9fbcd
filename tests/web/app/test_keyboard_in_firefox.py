TAB, ENTER = "\ue004", "\ue007"


def test_the_keyboard_alone_reaches_a_clean_file_and_the_report(firefox, start, until, example):
    def find(selector):
        return firefox.find_element("css selector", selector)

    def press(keys):
        firefox.actions.sequence("key", "keyboard").send_keys(keys).perform()

    def tab_to(selector):
        find(selector)
        for _ in range(40):
            if firefox.execute_script(
                "return document.activeElement.matches(arguments[0])", [selector]
            ):
                return
            press(TAB)
        raise AssertionError(f"Tab does not reach {selector}")

    firefox.navigate(start()[1])
    find("#export:not([hidden])")
    # The system's own dialog is out of reach.
    firefox.execute_script("arguments[0].hidden = false", [find("#picker")])
    find("#picker").send_keys(str(example))
    find("#roles select")
    # Past the last control, Tab would leave the page.
    firefox.execute_script("arguments[0].focus()", [find("#quit")])
    tab_to("#columns [data-view=clean]")
    press(ENTER)
    find("#clean-download[href]")
    assert "change out unserviceable" in find("#pairs").text
    tab_to("nav [data-view=report]")
    press(ENTER)
    tab_to("#report-download[href]")
    # Asked from outside, since a search inside the frame could stay in its first, blank page.
    shown = "return arguments[0].contentDocument.querySelector('main')?.textContent ?? ''"
    until(lambda: "cylinder" in firefox.execute_script(shown, [find("#report iframe")]))
