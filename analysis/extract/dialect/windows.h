/* Sources as Windows users save them: in UTF-16, and with backslashes or any letter case in #include. clang
 * sees them as UTF-8, with each such name spelled as it is on the disk. */
#pragma once
#include "analysis/extract/dialect/respell.h"

/* Whether clang stumbled over one of those. Until it has, a name in another case means another file. */
bool is_written_for_windows(const Job *job, const Facts *failed);

/* Follows the includes by their text, from the unit and from the files of `failed`, which may be NULL.
 * True if it changed any file. */
bool respell_for_linux(Respelling *respelling, const Facts *failed);

/* The same walk, outside system folders and libraries, changing no text. Sets the job's `foreign_names`. */
Paths own_files_by_text(Respelling *respelling);
