#include "analysis/edits/arguments.h"
#include "analysis/findings/syntax.h"
#include "analysis/rules/witness.h"
#include "base/strings.h"

#include <inttypes.h>

static Fix round_up(Check *check, Span division) {
  Tokens tokens = span_tokens(&check->scratch, check->sources, division);
  const Token *slash = NULL;
  int depth = 0;
  Fix fix = {.title = "Round the grid up"};
  EACH_REF (token, tokens)
    slash = !(depth += bracket_step(*token)) && (token_is(*token, "/") || starts_with(token->text, ">>"))
                ? token
                : slash;
  bool is_shift = slash && *slash->text == '>';
  const Token *after = slash ? slash + 1 + (is_shift && slash->end - slash->begin == 1) : NULL;
  if (!slash || slash == tokens.items || after > &LAST(tokens) || token_is(*after, "="))
    return fix;
  const char *dividend =
      span_text(check->arena, check->sources, (Span){division.path, division.begin, slash[-1].end, false});
  const char *divisor =
      span_text(check->arena, check->sources, (Span){division.path, after->begin, division.end, false});
  /* A macro's name is as good as its value here. */
  division.in_macro = false;
  fix_replace(check->arena, &fix, division,
              arena_printf(check->arena, is_shift ? "(%s + (1 << %s) - 1) >> %s" : "(%s + %s - 1) / %s",
                           dividend, divisor, divisor));
  return fix;
}

/* scale<<<n / 256, 256>>>(out, n);  with n = 1000 */
static void judge(Check *check, Witness witness) {
  const Event *event = witness.event;
  Span division = site_span(witness, event->amounts[AMOUNT_GRID_X]->cause);
  int64_t dividend = amount_at(event->amounts[AMOUNT_COUNT], 0),
          divisor = amount_at(event->amounts[AMOUNT_VALUE], 0);
  Finding *finding = report_story(
      check, witness, (Story){.subject = event->first},
      "the grid is %" PRId64 " / %" PRId64
      " rounded down, so no thread of '%s' gets to %s, though its guard admits it; round the grid up",
      dividend, divisor, kernel_name(check, witness), element_label(check, witness, event->first));
  if (!span_contains(finding->span, division))
    add_note(check, finding, division, "it is rounded down here");
  add_fix(check, finding, round_up(check, division));
}

static void check_partial_grid(Check *check) {
  judge_events(check, EVENT_TAIL, judge);
}

const Rule rule_partial_grid = {
    .name = "partial-grid",
    .severity = SEVERITY_WARNING,
    .check = check_partial_grid,
    .summary =
        "A grid is rounded down, so that a tail which the kernel's own guard admits is never processed.",
    .details = "Integer division drops the remainder. Nothing fails, and the last elements keep their old "
               "values.\n\nIt is silent for stride loops, exact multiples, sizes that are known only at run "
               "time, and a tail that the program works out and handles elsewhere.",
    .faulty = "scale<<<n / 256, 256>>>(out, n);\n",
    .mended = "scale<<<(n + 256 - 1) / 256, 256>>>(out, n);\n",
    .fix = "It rounds the division up. It is unsafe, since the quotient may have other uses.",
};
