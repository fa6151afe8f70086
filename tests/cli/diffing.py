"""Runs `larch diff` in a scratch folder."""
import json


def diff(folder, *words, status=0):
    return folder.larch("diff", *words, status=status)


def report(folder, *words):
    return json.loads(diff(folder, "--format=json", *words).stdout)


def changes(folder, *words):
    """Each change of behaviour as "verb subject: detail; detail"."""
    return [f"{each['change']} {each['subject']}" + (": " + "; ".join(each["details"]) if each["details"] else "")
            for each in report(folder, *words)["changes"]]
