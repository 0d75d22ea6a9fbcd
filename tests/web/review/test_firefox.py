from maintlex import Normaliser

ENTER, ESCAPE = "\ue007", "\ue00c"


def test_a_review_in_firefox(firefox, address, tmp_path):
    def shows(name, text):
        firefox.find_element(
            "xpath", f"//body[@aria-busy='false']//*[@id='{name}'][contains(., '{text}')]"
        )

    def press(keys):
        firefox.actions.sequence("key", "keyboard").send_keys(keys).perform()

    firefox.navigate("about:blank")  # An address with a fragment does not load a second time.
    firefox.navigate(address)
    shows("term", "QXV")
    press("e")
    firefox.find_element("css selector", "#examples li").click()
    press(f"quench valve{ENTER}")
    shows("recent", "quench valve (one row)")
    press("u")
    shows("message", "Undid")
    press(f"equench valve{ENTER}")
    shows("term", "ZKT")
    button = firefox.find_element("id", "identifier")
    button.click()
    shows("term", "VRB")
    # The driver counts clicks by the clock, so the second of a double click is made here.
    second = "arguments[0].dispatchEvent(new MouseEvent('click', {detail: 2, bubbles: true}))"
    firefox.execute_script(second, [button])

    press("t")
    shows("tokens", "VRB")
    press(f"top{ESCAPE}")
    shows("confirm", "Discard")
    press(ESCAPE + ENTER)
    shows("recent", "corrected")
    shows("answers", "3 answers")
    firefox.find_element("id", "export").click()
    shows("message", "Wrote")
    cleaner = Normaliser.load(glossary=tmp_path / "served" / "glossary.csv")
    assert cleaner.clean("qxv on zkt") == "quench valve on <id>"
