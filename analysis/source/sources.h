/* How the analysis sees files without doing I/O: its owner supplies the texts, unsaved buffers included. */
#pragma once
#include "analysis/source/span.h"
#include "base/text.h"

typedef struct Sources {
  /* NULL if the file is missing or unreadable. Borrowed until the owner next learns of a change. */
  const Text *(*find)(struct Sources *sources, Path path);
  const Text *(*find_edited)(struct Sources *sources, Path path); /* NULL unless the file has a buffer */
  Path (*resolve)(struct Sources *sources, Path path); /* for a path that was put together: follows links */
} Sources;

const Text *source_find(Sources *sources, Path path); /* NULL if there is no such file */
const Text *source_text(Sources *sources, Path path); /* empty if there is no such file */
char *span_text(Arena *arena, Sources *sources, Span span);
uint32_t span_line(Sources *sources, Span span);                        /* from 1 */
char *span_label(Arena *arena, Sources *sources, Path root, Span span); /* as "src/setup.cu:31" */
