#include "analysis/extract/lower/unread.h"
#include "analysis/extract/lower/calls.h"
#include "analysis/extract/lower/expressions.h"
#include "analysis/extract/lower/locations.h"
#include "analysis/extract/lower/objects.h"
#include <string.h>

static bool is_in_inner_block(Builder *builder, Syntax *statement, Span error) {
  if (statement->kind == CXCursor_CompoundStmt)
    return span_contains(syntax_span(builder, statement), error) && !syntax_span(builder, statement).in_macro;
  Syntaxes children = syntax_children(statement);
  EACH (child, children)
    if (is_in_inner_block(builder, child, error))
      return true;
  return false;
}

const Problem *problem_between(Builder *builder, uint32_t begin, uint32_t end, Syntax *statement) {
  Pass *pass = builder_pass(builder);
  EACH_REF (problem, pass->facts->problems) {
    Span error = problem->span;
    if (error.path != builder->anchor.path || error.begin < begin || error.begin >= end ||
        !(problem->sides & pass->sides))
      continue;
    /* Where nvcc has no objection, clang most often keeps the statement whole. */
    bool is_kept = statement && problem->kind == PROBLEM_TOLERATED &&
                   error.begin >= syntax_span(builder, statement).begin;
    if (!is_kept && !(statement && is_in_inner_block(builder, statement, error)))
      return problem;
  }
  return NULL;
}

/* clang cannot parse `f((absent::Type *)p);`, but finds its feet again within the statement's brackets. */
static bool stumbles_on_unknown_name(Pass *pass, const Problem *problem) {
  Bytes text = pass_text(pass, problem->span.path);
  uint32_t begin = problem->span.begin, end = begin;
  if ((problem->kind != PROBLEM_SYNTAX && problem->kind != PROBLEM_UNCLOSED_PARENTHESIS) ||
      end >= text.length)
    return false;
  while (begin && !strchr(";{}", text.bytes[begin - 1]))
    begin--;
  while (end < text.length && !strchr(";{}", text.bytes[end]))
    end++;
  Tokens statement = lex_code(&pass->scratch, text.bytes, begin, end);
  int depth = 0, depth_at_error = 0;
  EACH (token, statement) {
    depth_at_error = token.begin <= problem->span.begin ? depth : depth_at_error;
    depth += token_is(token, "(") - token_is(token, ")");
  }
  EACH_REF (other, pass->facts->problems)
    if (problem_is_unknown_name(other) && other->span.path == problem->span.path &&
        other->span.begin >= begin && other->span.begin < problem->span.begin)
      return !depth && depth_at_error > 0;
  return false;
}

bool has_syntax_error(Builder *builder, Span text) {
  EACH_REF (problem, builder_pass(builder)->facts->problems)
    if (problem_is_syntax(problem) && !problem->is_dialect &&
        span_touches(text, problem->span.path, problem->span.begin) &&
        !stumbles_on_unknown_name(builder_pass(builder), problem))
      return true;
  return false;
}

static void add_variable(Builder *builder, Callee *unread, const Binding *binding) {
  if (!(binding->location.is_register && binding->location.base & CONSTANT_OPERAND))
    PUSH(builder->arena, unread->arguments, address_argument(builder, binding->location));
}

static void emit_unread(Builder *builder, Callee unread) {
  if (builder->self.class.kind == CXType_Record)
    PUSH(builder->arena, unread.arguments, (Argument){.value = builder->self.address, .is_address = true});
  emit_plain_call(builder, unread, SCALAR_NONE);
}

void lower_around_error(Builder *builder, const Problem *problem) {
  Bytes text = pass_text(builder_pass(builder), problem->span.path);
  uint32_t begin = problem->span.begin < text.length ? problem->span.begin : 0, end = begin;
  while (begin && !strchr(";{}", text.bytes[begin - 1]))
    begin--;
  /* An error in its head loses a whole block. */
  for (int depth = 0; end < text.length && (depth > 0 || (text.bytes[end] != ';' && text.bytes[end] != '}'));
       end++)
    depth += (text.bytes[end] == '{') - (text.bytes[end] == '}');
  Tokens tokens = lex_code(builder->arena, text.bytes, begin, end);
  Callee unread = {.kind = CALLS_UNREAD, .name = ""};
  EACH (binding, builder->scope) {
    const char *name = cursor_name(builder->arena, binding->declaration);
    bool is_named = false;
    EACH (token, tokens)
      is_named |= token_is(token, name);
    if (is_named)
      add_variable(builder, &unread, binding);
  }
  builder->place = place_of_span(builder, problem->span);
  emit_unread(builder, unread);
}

void lower_unread_parameters(Builder *builder) {
  Callee unread = {.kind = CALLS_UNREAD, .name = ""};
  for (uint32_t i = 0; i < builder->body.parameters.count; i++)
    PUSH(builder->arena, unread.arguments, (Argument){.value = (Operand)(i + 1), .is_address = true});
  if (builder->result.type.kind == CXType_Record)
    PUSH(builder->arena, unread.arguments, (Argument){.value = RESULT_REGISTER, .is_address = true});
  emit_move(builder, RESULT_REGISTER, emit_plain_call(builder, unread, scalar_of_type(builder->result.type)),
            0);
}

/* An input is converted to a value; an output stands there as the object itself. */
void lower_assembly(Builder *builder, Syntax *statement) {
  Callee assembly = {.kind = CALLS_ASSEMBLY, .name = ""};
  LIST(Location) outputs = {0};
  Syntaxes operands = syntax_operands(statement);
  EACH (operand, operands) {
    if (operand->kind != CXCursor_UnexposedExpr && is_object(operand)) {
      Location output = lower_location(builder, operand);
      PUSH(builder->arena, outputs, output);
    } else {
      Argument input = lower_argument(builder, operand, (CXType){.kind = CXType_Invalid});
      PUSH(builder->arena, assembly.arguments, input);
    }
  }
  stand_at(builder, statement);
  emit_plain_call(builder, assembly, outputs.count ? SCALAR_I64 : SCALAR_NONE);
  EACH (output, outputs)
    emit_fill(builder, OP_FORGET, output);
}
