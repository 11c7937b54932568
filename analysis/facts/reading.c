#include "analysis/facts/reading.h"

bool problem_is_syntax(const Problem *problem) {
  return problem->kind >= PROBLEM_SYNTAX && problem->kind <= PROBLEM_UNCLOSED_PARENTHESIS;
}

bool problem_is_unknown_name(const Problem *problem) {
  return problem->kind >= PROBLEM_UNDECLARED_NAME && problem->kind <= PROBLEM_NO_MEMBER;
}

Sides refused_caller(const ProblemNote *note) {
  if (note->kind == PROBLEM_CANDIDATE_FOR_DEVICE || note->kind == PROBLEM_IMPLICIT_CANDIDATE_FOR_DEVICE)
    return SIDE_HOST;
  return note->kind == PROBLEM_CANDIDATE_FOR_HOST || note->kind == PROBLEM_IMPLICIT_CANDIDATE_FOR_HOST
             ? SIDE_DEVICE
             : 0;
}

void codec_source_file(Codec *codec, SourceFile *file) {
  codec_path(codec, &file->path);
  codec->failed |= !file->path;
  codec_hash(codec, &file->hash);
  codec_span(codec, &file->included_at);
  CODEC_BOOL(codec, file->has_suppressions);
  codec_bytes(codec, &file->index);
}

void codec_dependency(Codec *codec, Dependency *dependency) {
  codec_path(codec, &dependency->path);
  codec->failed |= !dependency->path;
  codec_hash(codec, &dependency->hash);
  CODEC_UPTO(codec, dependency->kind, DEPENDS_ON_LIBRARY);
}

static void codec_fix_it(Codec *codec, FixIt *fix_it) {
  CODEC_LENGTH(codec, *fix_it);
  EACH_REF (replacement, *fix_it) {
    codec_span(codec, &replacement->span);
    codec_string(codec, &replacement->text);
  }
}

void codec_problem(Codec *codec, Problem *problem) {
  CODEC_UPTO(codec, problem->kind, PROBLEM_KIND_COUNT - 1);
  codec_string(codec, &problem->name);
  codec_span(codec, &problem->span);
  codec_string(codec, &problem->message);
  CODEC_UPTO(codec, problem->sides, SIDE_BOTH);
  codec_optional_string(codec, &problem->missing_include);
  CODEC_BOOL(codec, problem->is_dialect);
  CODEC_LENGTH(codec, problem->notes);
  EACH_REF (note, problem->notes) {
    CODEC_UPTO(codec, note->kind, PROBLEM_KIND_COUNT - 1);
    codec_span(codec, &note->span);
    CODEC_BOOL(codec, note->is_in_standard_library);
    codec_string(codec, &note->message);
    codec_fix_it(codec, &note->fix_it);
  }
  codec_fix_it(codec, &problem->fix_it);
}

void codec_unclear(Codec *codec, Unclear *unclear) {
  CODEC_UPTO(codec, unclear->kind, UNCLEAR_ASSEMBLY);
  codec_span(codec, &unclear->span);
}
