"""`gonfanon [FILE]`: the only command that imports Qt."""

import argparse
from importlib import import_module
from pathlib import Path

from gonfanon.cli.common import add_rules, chosen_language, warn
from gonfanon.cli.system_libraries import check_system
from gonfanon.wording.translator import Translator


def add_arguments(parser: argparse.ArgumentParser, tr: Translator) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help=tr("cli.file"))
    add_rules(parser, tr)


def run(options: argparse.Namespace, tr: Translator) -> int:
    if warning := check_system():
        warn(tr.text(warning))
    # Before Qt, which reads the source of every module that is imported after it.
    import_module("gonfanon.desk.desk")
    from gonfanon.ui.application import run_window

    return run_window(chosen_language(options), [path for path in (options.rules, options.file) if path])
