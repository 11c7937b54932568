/* What `check` found, and one renderer for each format. */
#pragma once
#include "analysis/analysis.h"

typedef struct {
  Arena *arena; /* for the renderer's use */
  Path root;
  Path repository; /* review formats give paths from here */
  Sources *sources;
  Findings findings;
  uint32_t analysed;
  IncompleteUnits incomplete;
  Paths not_built;
  bool has_colour;
} Report;

void render_text(Buffer *output, const Report *report);
void render_json(Buffer *output, const Report *report);
void render_sarif(Buffer *output, const Report *report);
void render_github(Buffer *output, const Report *report);
void render_github_summary(Buffer *output, const Report *report); /* Markdown */
void render_gitlab(Buffer *output, const Report *report);
void render_rdjson(Buffer *output, const Report *report);

/* From 1, as every format counts. */
typedef struct {
  uint32_t line, column, end_line, end_column;
} Region;
Region report_region(Sources *sources, Span span, ColumnUnit unit);
const char *repository_path(const Report *report, Path path);
/* One for each finding. It holds no line number, so it survives moved lines. */
Strings report_fingerprints(const Report *report);
