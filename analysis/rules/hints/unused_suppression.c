#include "analysis/rules/hints/unused_suppression.h"

#include "base/strings.h"

extern const Rule rule_unused_suppression;

static bool was_passed_over(const Facts *facts, const Text *text, const Suppression *suppression) {
  EACH (unclear, facts->unclear)
    if (unclear.span.path == suppression->span.path &&
        (suppression->is_for_file || (text_line_of(text, unclear.span.begin) <= suppression->line &&
                                      suppression->line <= text_line_of(text, unclear.span.end))))
      return true;
  return false;
}

static bool was_judged(const Check *check, const Suppression *suppression, const Map *is_doubtful) {
  const Text *text = source_text(check->sources, suppression->span.path);
  bool is_read = false;
  EACH (parsed, check->units) {
    if (!parsed->facts || !facts_file(parsed->facts, suppression->span.path))
      continue;
    if (map_get(is_doubtful, POINTER_KEY(parsed)))
      return false;
    is_read |= !was_passed_over(parsed->facts, text, suppression);
  }
  return is_read;
}

static void judge(Check *check, const Suppression *suppression, const Map *is_doubtful) {
  const char *name = arena_strdup(check->arena, suppression->rule);
  if (is_word_in(name, "compiler-error compiler-warning incomplete-unit register-spill unused-suppression"))
    return;
  if (!*name) {
    report(check, suppression->span, NULL,
           "this comment names no rule, so it silences nothing; write ignore%s[RULE]",
           suppression->is_for_file ? "-file" : "");
  } else if (!rule_find(name)) {
    const char *nearest = nearest_word(name, rule_names(&check->scratch));
    Finding *finding = report(check, suppression->span, name, "there is no rule '%s'; %s", name,
                              nearest ? arena_printf(&check->scratch, "did you mean '%s'?", nearest)
                                      : "'cudalens explain' lists them");
    Fix fix = {.title = arena_printf(check->arena, "Change it to %s", nearest ? nearest : "")};
    if (nearest)
      fix_replace(check->arena, &fix, suppression->span, nearest);
    add_fix(check, finding, fix);
  } else if (!suppression->is_used && was_judged(check, suppression, is_doubtful)) {
    report(check, suppression->span, name, "%s reports nothing %s; remove it from this comment", name,
           suppression->is_for_file ? "in this file" : "here");
  }
}

void check_suppressions(Check *check, Suppressions *suppressions, const Map *is_doubtful) {
  Map seen = {0};
  check->rule = &rule_unused_suppression;
  EACH (parsed, check->units) {
    if (!parsed->facts || parsed->is_stale)
      continue;
    EACH (file, parsed->facts->files) {
      if (!file.has_suppressions || !map_add(&check->scratch, &seen, POINTER_KEY(file.path)))
        continue;
      FileSuppressions found = suppressions_in(suppressions, file.path);
      EACH_REF (suppression, found)
        judge(check, suppression, is_doubtful);
    }
  }
}

static void check_nothing(Check *check) {}

const Rule rule_unused_suppression = {
    .name = "unused-suppression",
    .severity = SEVERITY_HINT,
    .check = check_nothing,
    .summary = "A suppression comment silences nothing, or names no rule.",
    .details =
        "A misspelled name leaves the finding standing, and a comment that has outlived its finding hides "
        "the next one.\n\nA real rule's name is left alone in an inactive `#if`, in a template that nothing "
        "instantiates, and while any unit of the program is incomplete.",
    .faulty = "__constant__ float gain = 2; // cudalens: ignore[never-written]\n"
              "__global__ void scale(float *x) { *x *= gain; }\n",
    .mended = "__constant__ float gain = 2;\n__global__ void scale(float *x) { *x *= gain; }\n",
    .fix =
        "A misspelled name is changed to the nearest rule's. That is not safe, since it may hide a finding.",
};
