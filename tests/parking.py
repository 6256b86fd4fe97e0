"""A small assignment with prices, its model answer, and edits that put mistakes into that."""

from tests.support import ROOT, edited, reference

PARKING = ROOT / "tests/fixtures/parking"
MODEL = reference(PARKING)
A_MINUTE_OUT = ("minutes <= FREE", "minutes < FREE")
NO_VOUCHER = ("price - voucher", "price")
NO_COLON = ("def fee(minutes, voucher):", "def fee(minutes, voucher)")


# A variant, and the model answer as it changes that.
THIS_YEAR = """
hidden = ["fee.short-stay"]
[names]
fee = "charge"
[settings]
free_minutes = 30
hourly_rate = 4
[marks]
charge = 8
[prices]
charge.voucher = 2.5
slips = 1
"""
THIS_YEARS_MODEL = edited(MODEL, "fee(", "charge(", "= 15", "= 30", "RATE = 3", "RATE = 4")


def extending(folder, text, base=PARKING, name="ours.toml"):
    (folder / name).write_text(f'extends = "{base}"\n{text}')
    return folder / name
