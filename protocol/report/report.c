#include "protocol/report/report.h"

#include <inttypes.h>

Region report_region(Sources *sources, Span span, ColumnUnit unit) {
  const Text *text = source_text(sources, span.path);
  Position begin = text_position(text, span.begin, unit), end = text_position(text, span.end, unit);
  return (Region){begin.line + 1, begin.column + 1, end.line + 1, end.column + 1};
}

const char *repository_path(const Report *report, Path path) {
  return path_display(report->repository, path);
}

Strings report_fingerprints(const Report *report) {
  Strings fingerprints = {0};
  Map seen = {0};
  EACH (finding, report->findings) {
    Hash hash = hash_combine(hash_string(finding->rule->name),
                             hash_string(repository_path(report, finding->span.path)));
    hash = hash_combine(hash, hash_string(finding->symbol));
    while (!map_add(report->arena, &seen, hash))
      hash = hash_combine(hash, 1);
    PUSH(report->arena, fingerprints, arena_printf(report->arena, "%016" PRIx64, hash));
  }
  return fingerprints;
}
