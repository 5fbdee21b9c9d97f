"""Which platform is tested. Under Wine, CELLBAKE is a launcher and CELLBAKE_WINE the real program."""
import os
import shlex
import subprocess
import sys
from fnmatch import fnmatchcase

import pytest

WINE_PROGRAM = os.environ.get("CELLBAKE_WINE")
IS_WINDOWS = os.name == "nt" or bool(WINE_PROGRAM)

# Where, why, and the tests that cannot run there, as globs of FILE::TEST.
SKIPPED = [
    (os.environ.get("CELLBAKE_RELEASE"), "a release has no such program", ["test_minimal_loader.py::*"]),
    (IS_WINDOWS, "Windows has no such file names",
     ["*::test_a_name_cannot_steer_the_terminal*escape]", "*::test_a_name_cannot_steer_the_terminal*byte]",
      "*::test_a_wildcard_in_the_name_of_the_game_is_none", "*::test_a_map_that_cannot_be_baked_*[*]*",
      "*::test_a_map_that_cannot_be_baked_*break*"]),
    (os.name == "nt", "NTFS has no such file names", ["*::test_annotations_are_escaped"]),
    (os.name == "nt", "Python cannot make a console", ["*::test*_a_terminal_*"]),
    (WINE_PROGRAM, "Wine shows a symbolic link as a file",
     ["*::test_a_link_and_the_mode_stay", "*::test_*_its_link_*", "*::test_a_linked_output_*symlink*"]),
    (os.name == "nt", "needs the tools or signals of Unix",
     ["test_depfile.py::*", "*::test_killed_at_many_moments*", "*::test_*_its_mode_*"]),
    (sys.platform != "linux", "needs Linux",
     ["*::test_output_that_is_lost_*", "*::test_*_in_little_memory", "*::test_full_disk*"]),
]

# Each start under Wine is slow, so it gets only the tests that ask something of the system: paths, files,
# encodings, consoles, locks, watching and processes. Each is FILE without its test_, and how its tests start.
FOR_WINE = {
    "windows": ["*"], "watch": ["*"],
    "bad_input": ["file_past_the_limit", "groups_nested_to", "properties_nested", "world_that"],
    "batch": ["a_subfolder", "output_inside", "maps", "a_glob", "verify_finds"],
    "config": ["paths", "the_nearest", "saved_by_notepad", "a_map_outside"],
    "crashes": ["killed_*False", "builds_at_once", "failing_builds_*cellpack"],
    "depfile": ["a_pack_is", "a_source_that_is_gone", "a_new_map", "a_stamp", "a_failed"],
    "formats": ["names_need_not", "an_image_root", "what_is_missing"],
    "incremental": ["no_change", "a_moved", "changed_image", "a_linked", "stale_files",
                    "a_folder_of", "a_checkout"],
    "init": ["a_second_run", "images_named", "the_command_as", "a_program_that", "a_command_from"],
    "lint": ["each_finding", "a_file_of", "github"],
    "lint_baseline": ["only_new", "another_file"],
    "other_tools": ["a_file_url"],
    "pack": ["the_same_input", "another_file", "bad_input", "what_a_killed", "racing"],
    "project": ["globs", "*_letter_case", "a_windows_path"],
    "reporting": ["*terminal", "a_log", "an_error_is", "annotations", "a_reader", "json_counts"],
    "review": ["a_stale"],
    "side_files": ["an_empty_file", "another_name"],
    "split": ["structure", "an_edited_part"],
    "usage": ["version", "help"],
    "worlds": ["patterns", "a_pattern"],
}


def reason_to_skip(test):
    if WINE_PROGRAM and not any(fnmatchcase(test, f"test_{file}.py::test_{start}*")
                                for file, starts in FOR_WINE.items() for start in starts):
        return "it asks nothing new of the system"
    return next((reason for applies, reason, globs in SKIPPED
                 if applies and any(fnmatchcase(test, glob) for glob in globs)), None)


def file_name(name):
    """Of bytes that may not be UTF-8. Only Linux has such names: APFS and Windows refuse them."""
    try:
        return name.decode()
    except UnicodeDecodeError:
        if sys.platform != "linux":
            pytest.skip("a name must be UTF-8 here")
        return os.fsdecode(name)


def windows_path(path):
    """Wine shows the whole file system as drive Z."""
    return "Z:" + str(path).replace("/", "\\") if WINE_PROGRAM else str(path)


def windows_command(*words):
    return ["/usr/lib/wine/wine64", *words] if WINE_PROGRAM else list(words)


def run_as_tiled_does(command, project, file, env=None):
    """Tiled quotes each variable, and splits the line itself, without a shell. Its paths have forward slashes
    on Windows too."""
    quoted = '"' + windows_path(file).replace("\\", "/") + '"'
    words = shlex.split(command["arguments"].replace("%mapfile", quoted))
    return subprocess.run(windows_command(command["command"], *words), capture_output=True, env=env,
                          cwd=command["workingDirectory"].replace("%projectpath", str(project.parent)))


def limiting(kind, size):
    """A `preexec_fn` that sets one of `ulimit`'s limits."""
    if IS_WINDOWS:
        pytest.skip("Windows has no ulimit")
    import resource
    return lambda: resource.setrlimit(getattr(resource, kind), (size, size))
