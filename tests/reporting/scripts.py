"""Running an exported script, and what it must reproduce."""

_NAMES_UNITS = ("notices", "reading", "read_as", "disagreements")


def run_script(script, capsys):
    names = {}
    exec(compile(script, "agreement.py", "exec"), names)
    return names["report"], capsys.readouterr().out


def numbers(report):
    """The whole JSON report, but for the parts that name units and columns."""

    def kept(part):
        if isinstance(part, dict):
            return {key: kept(value) for key, value in part.items() if key not in _NAMES_UNITS}
        if isinstance(part, list):
            return list(map(kept, part))
        return round(part, 9) if isinstance(part, float) else part

    return kept(report.to_dict())
