#include "analysis/extract/lower/statements.h"
#include "analysis/extract/lower/expressions.h"
#include "analysis/extract/lower/objects.h"
#include "analysis/extract/lower/types.h"
#include "analysis/extract/lower/unread.h"
#include "analysis/extract/lower/variables.h"

typedef struct {
  uint32_t registers, cleanups, bindings;
} Scope;

static Scope open_scope(const Builder *builder) {
  return (Scope){builder->registers, builder->cleanups.count, builder->scope.count};
}

static void close_scope(Builder *builder, Scope scope) {
  emit_cleanups(builder, scope.cleanups);
  builder->registers = scope.registers;
  builder->cleanups.count = scope.cleanups;
  builder->scope.count = scope.bindings;
}

static void leave_to(Builder *builder, Label *label) {
  builder->is_unreadable |= !label;
  if (!label)
    return;
  emit_cleanups(builder, label->cleanups);
  emit_jump(builder, label);
}

static bool is_label(const Syntax *statement) {
  return statement->kind == CXCursor_LabelStmt || statement->kind == CXCursor_CaseStmt ||
         statement->kind == CXCursor_DefaultStmt;
}

static bool holds_label(Syntax *statement, bool counts_cases) {
  if (!clang_isStatement(statement->kind) || is_label(statement))
    return is_label(statement) && (counts_cases || statement->kind == CXCursor_LabelStmt);
  Syntaxes children = syntax_children(statement);
  EACH (child, children)
    if (holds_label(child, counts_cases && statement->kind != CXCursor_SwitchStmt))
      return true;
  return false;
}

static void declare_early(Builder *builder, Syntax *compound) {
  Syntaxes children = syntax_children(compound);
  EACH (child, children) {
    while (is_label(child) && syntax_children(child).count)
      child = LAST(child->children);
    Syntaxes declarations = child->kind == CXCursor_DeclStmt ? syntax_children(child) : (Syntaxes){0};
    EACH (declaration, declarations)
      if (declaration->kind == CXCursor_VarDecl && !is_global(declaration->cursor) &&
          (declaration->scalar ? !syntax_initializer(declaration)
                               : is_trivial(builder_classes(builder), declaration->type, ROLE_CONSTRUCT) &&
                                     (!syntax_initializer(declaration) ||
                                      !syntax_children(syntax_initializer(declaration)).count))) {
        lower_declaration(builder, declaration);
        map_add(builder->arena, &builder->jumps.declared_early, declaration_key(declaration->cursor));
      }
  }
}

Result lower_block(Builder *builder, Syntax *compound) {
  Result value = {new_register(builder), SCALAR_NONE};
  Scope scope = open_scope(builder);
  Syntaxes children = syntax_children(compound);
  bool has_problems = builder_pass(builder)->facts->problems.count > 0, has_label = false;
  uint32_t done = has_problems ? syntax_span(builder, compound).begin : 0;
  EACH (child, children)
    has_label |= child->kind == CXCursor_LabelStmt;
  if (has_label)
    declare_early(builder, compound);
  EACH (child, children) {
    uint32_t end = has_problems ? syntax_span(builder, child).end + 1 : 0;
    const Problem *problem = has_problems && !syntax_span(builder, compound).in_macro
                                 ? problem_between(builder, done, end, child)
                                 : NULL;
    bool is_spoilt = problem && problem_between(builder, syntax_span(builder, child).begin, end, child);
    for (const Problem *each = problem; each;
         each = problem_between(builder, each->span.begin + 1, end, child))
      lower_around_error(builder, each);
    done = end > done ? end : done;
    if (is_spoilt && clang_isExpression(child->kind))
      continue;
    if (child == LAST(children) && child->scalar && builder->is_reachable) {
      value.scalar = child->scalar;
      emit_move(builder, value.operand, lower_value(builder, child), 0);
    } else {
      lower_statement(builder, child);
    }
  }
  const Problem *problem =
      has_problems ? problem_between(builder, done, syntax_span(builder, compound).end, NULL) : NULL;
  for (; problem;
       problem = problem_between(builder, problem->span.begin + 1, syntax_span(builder, compound).end, NULL))
    lower_around_error(builder, problem);
  if (builder->cleanups.count > scope.cleanups) {
    Place whole = place_of(builder, compound);
    builder->place = (Place){whole.in_macro ? whole.begin : whole.end - 1, whole.end, whole.in_macro};
  }
  close_scope(builder, scope);
  return value;
}

static void lower_scoped(Builder *builder, Syntax *statement) {
  Scope scope = open_scope(builder);
  lower_statement(builder, statement);
  close_scope(builder, scope);
}

/* Lowers what an `if` or a `switch` has before its condition, and gives the condition's place. */
static uint32_t lower_preamble(Builder *builder, Syntaxes children) {
  uint32_t at = 0;
  for (; at + 2 < children.count; at++) {
    Syntax *child = children.items[at];
    bool is_initializer = clang_isExpression(child->kind) && child->scalar != SCALAR_BOOL &&
                          children.items[at + 1]->scalar == SCALAR_BOOL &&
                          builder_pass(builder)->job->unit.language != LANGUAGE_C &&
                          child->type.kind != CXType_Dependent;
    if (clang_isExpression(child->kind) && !is_initializer)
      break;
    lower_statement(builder, child);
  }
  return at;
}

static void lower_if(Builder *builder, Syntax *statement) {
  Syntaxes children = syntax_children(statement);
  uint32_t at = lower_preamble(builder, children);
  if (at + 1 >= children.count)
    return;
  Label *other = new_label(builder), *done = new_label(builder);
  lower_branch(builder, children.items[at], false, other, 0);
  builder->registers = other->registers;
  lower_scoped(builder, children.items[at + 1]);
  if (at + 2 < children.count) {
    bool goes_on = builder->is_reachable && !other->jumps.count && !holds_label(children.items[at + 2], true);
    if (goes_on) {
      mark_dead(builder, children.items[at + 2]);
      return;
    }
    emit_jump(builder, done);
    place_label(builder, other);
    lower_scoped(builder, children.items[at + 2]);
  }
  place_label(builder, at + 2 < children.count ? done : other);
}

static Label *label_for(Builder *builder, uint64_t key) {
  Label *label = map_get(&builder->jumps.labels, key);
  if (!label)
    map_put(builder->arena, &builder->jumps.labels, key, label = new_label(builder));
  return label;
}

static void branch_to_cases(Builder *builder, Syntax *statement, Result value, Label **fallback) {
  if (statement->kind == CXCursor_DefaultStmt)
    *fallback = label_for(builder, POINTER_KEY(statement));
  Syntaxes children = clang_isStatement(statement->kind) && statement->kind != CXCursor_SwitchStmt
                          ? syntax_children(statement)
                          : (Syntaxes){0};
  int64_t number = 0;
  if (statement->kind == CXCursor_CaseStmt) {
    builder->is_unreadable |= children.count != 2 || !cursor_integer(children.items[0]->cursor, &number);
    emit_branch(builder, OPERATION_EQUAL, value,
                make_integer(builder, value.scalar, scalar_wrap(value.scalar, number)),
                label_for(builder, POINTER_KEY(statement)), 0);
  }
  EACH (child, children)
    branch_to_cases(builder, child, value, fallback);
}

static void lower_switch(Builder *builder, Syntax *statement) {
  Syntaxes children = syntax_children(statement);
  uint32_t at = lower_preamble(builder, children);
  if (at + 1 >= children.count)
    return;
  Label *outer = builder->jumps.breaking, *done = new_label(builder), *fallback = done;
  declare_early(builder, LAST(children));
  Result value = lower_value(builder, children.items[at]);
  value.scalar = value.scalar ? value.scalar : SCALAR_I32;
  stand_at(builder, children.items[at]);
  branch_to_cases(builder, LAST(children), value, &fallback);
  emit_jump(builder, fallback);
  builder->jumps.breaking = done;
  lower_scoped(builder, LAST(children));
  builder->jumps.breaking = outer;
  place_label(builder, done);
}

static void lower_loop_body(Builder *builder, Syntax *body, Label *exit) {
  Label *breaking = builder->jumps.breaking, *continuing = builder->jumps.continuing;
  builder->jumps.breaking = exit;
  builder->jumps.continuing = new_label(builder);
  lower_scoped(builder, body);
  place_label(builder, builder->jumps.continuing);
  builder->jumps.breaking = breaking;
  builder->jumps.continuing = continuing;
}

static bool steps_evenly(Syntax *step) {
  step = without_wrappers(step);
  if (step->kind == CXCursor_UnaryOperator)
    return clang_getCursorUnaryOperatorKind(step->cursor) <= CXUnaryOperator_PreDec;
  enum CXBinaryOperatorKind kind = step->kind == CXCursor_CallExpr
                                       ? CXBinaryOperator_Invalid
                                       : clang_getCursorBinaryOperatorKind(step->cursor);
  if (kind == CXBinaryOperator_Comma && syntax_operands(step).count == 2)
    return steps_evenly(first_operand(step)) && steps_evenly(last_operand(step));
  return kind == CXBinaryOperator_AddAssign || kind == CXBinaryOperator_SubAssign;
}

/* Any clause may be NULL. */
static void lower_loop(Builder *builder, Syntax *variable, Syntax *condition, Syntax *step, Syntax *body) {
  Label *exit = new_label(builder);
  uint32_t start = begin_loop(builder, step && steps_evenly(step) ? STEPS_EVENLY : 0);
  Scope scope = open_scope(builder);
  if (variable)
    lower_declaration(builder, variable);
  if (condition)
    lower_branch(builder, condition, false, exit, IS_LOOP_TEST);
  lower_loop_body(builder, body, exit);
  if (step)
    lower_statement(builder, step);
  close_scope(builder, scope);
  end_loop(builder, start);
  place_label(builder, exit);
}

/* libclang leaves out the clauses that are empty, so each is placed by the semicolons before it. */
static uint32_t clause_of(Builder *builder, Syntax *loop, Syntax *clause, uint32_t earliest) {
  Span whole = syntax_span(builder, loop), part = syntax_span(builder, clause);
  if (whole.in_macro || part.path != whole.path || part.begin <= whole.begin)
    return clause->kind == CXCursor_DeclStmt                ? 0
           : clause->scalar == SCALAR_BOOL && earliest <= 1 ? 1
           : earliest                                       ? 2
                                                            : 0;
  Tokens before =
      lex_code(builder->arena, pass_text(builder_pass(builder), whole.path).bytes, whole.begin, part.begin);
  uint32_t semicolons = 0;
  EACH (token, before)
    semicolons += token_is(token, ";");
  return semicolons < 2 ? semicolons : 2;
}

static void lower_for(Builder *builder, Syntax *statement) {
  Syntaxes children = syntax_children(statement);
  Syntax *clauses[3] = {0}, *variable = NULL;
  for (uint32_t i = 0, next = 0; i + 1 < children.count && next < 3; i++) {
    if (children.items[i]->kind == CXCursor_VarDecl) {
      variable = children.items[i];
      continue;
    }
    next = children.count == 4 && !variable ? i : clause_of(builder, statement, children.items[i], next);
    clauses[next++] = children.items[i];
  }
  if (clauses[0])
    lower_statement(builder, clauses[0]);
  lower_loop(builder, variable, clauses[1], clauses[2], LAST(children));
}

static void lower_do(Builder *builder, Syntax *statement) {
  Syntaxes children = syntax_children(statement);
  Label *exit = new_label(builder);
  int64_t repeats;
  if (cursor_integer(LAST(children)->cursor, &repeats) && !repeats) {
    lower_loop_body(builder, children.items[0], exit);
  } else {
    uint32_t start = begin_loop(builder, 0);
    lower_loop_body(builder, children.items[0], exit);
    lower_branch(builder, LAST(children), false, exit, IS_LOOP_TEST);
    end_loop(builder, start);
  }
  place_label(builder, exit);
}

static Result ask_range(Builder *builder, Location range, const char *question, Scalar answer) {
  const Class *class = class_of(builder_classes(builder), range.type);
  Callee callee = {
      .kind = CALLS_LIBRARY,
      .name = arena_printf(builder->arena, "%s::%s", class->is_library ? class->family : "", question)};
  PUSH(builder->arena, callee.arguments, address_argument(builder, range));
  return emit_plain_call(builder, callee, answer);
}

/* libclang hides the iterators, so a range is taken as so many elements side by side. */
static void lower_range_for(Builder *builder, Syntax *statement) {
  Syntaxes children = syntax_children(statement);
  Syntax *variable = children.items[0],
         *range = children.count >= 3 ? children.items[children.count - 2] : NULL;
  if (!range || !clang_isExpression(range->kind)) {
    builder->is_unreadable = true;
    return;
  }
  Location whole = lower_location(builder, range);
  bool is_plain = is_array(range);
  CXType element = is_plain ? type_target(range->type)
                            : clang_getCanonicalType(clang_Type_getTemplateArgumentAsType(range->type, 0));
  Result start =
      is_plain ? address_of(builder, whole) : ask_range(builder, whole, "(elements)", SCALAR_POINTER);
  Result count = is_plain ? make_integer(builder, SCALAR_I64, clang_getArraySize(range->type))
                          : ask_range(builder, whole, "(length)", SCALAR_I64);
  CountedLoop loop = begin_counting(builder, count);
  Scope scope = open_scope(builder);
  CXType wanted = clang_getNonReferenceType(variable->type);
  stand_at(builder, range);
  Location each = element_at(builder, start, loop.counter, element, 0);
  if (!is_same_type(element, wanted)) {
    Scalar scalar = scalar_of_type(element);
    Location converted = new_object(builder, wanted, "");
    if (scalar && scalar_of_type(wanted))
      emit_store(builder, converted,
                 emit_conversion(builder, emit_load(builder, each, scalar), scalar_of_type(wanted)));
    each = scalar && scalar_of_type(wanted) ? converted : convert_to_class(builder, each, wanted);
  }
  if (type_is_reference(variable->type)) {
    declare_reference(builder, variable, address_of(builder, each));
  } else {
    Location copy = declare_variable(builder, variable);
    emit_special(builder, ROLE_COPY, copy, each);
    add_cleanup(builder, copy);
  }
  lower_loop_body(builder, LAST(children), loop.exit);
  close_scope(builder, scope);
  end_counting(builder, loop);
}

/* The local that `return name;` copies or moves from, or 0. */
static uint64_t variable_in_return(Syntax *statement) {
  Syntax *value = first_operand(statement) ? without_wrappers(first_operand(statement)) : NULL;
  Syntax *name = value && value->kind == CXCursor_CallExpr && syntax_operands(value).count == 1
                     ? without_wrappers(first_operand(value))
                     : NULL;
  CXCursor variable = name && name->kind == CXCursor_DeclRefExpr ? clang_getCursorReferenced(name->cursor)
                                                                 : clang_getNullCursor();
  return name && variable.kind == CXCursor_VarDecl && !is_global(variable) &&
                 is_same_type(cursor_type(variable), value->type)
             ? declaration_key(variable)
             : 0;
}

static bool returns_only(Syntax *statement, uint64_t *variable) {
  if (statement->kind == CXCursor_ReturnStmt) {
    uint64_t returned = variable_in_return(statement), before = *variable;
    *variable = returned;
    return returned && (!before || before == returned);
  }
  Syntaxes children = clang_isStatement(statement->kind) ? syntax_children(statement) : (Syntaxes){0};
  EACH (child, children)
    if (!returns_only(child, variable))
      return false;
  return true;
}

uint64_t returned_variable(Syntax *body) {
  uint64_t variable = 0;
  return returns_only(body, &variable) ? variable : 0;
}

static void lower_return(Builder *builder, Syntax *statement) {
  Syntax *value = first_operand(statement);
  CXType type = builder->result.type;
  if (value && type_is_reference(type))
    emit_move(builder, RESULT_REGISTER, address_of(builder, lower_location(builder, value)), 0);
  else if (value && type.kind != CXType_Record)
    emit_move(builder, RESULT_REGISTER, lower_value(builder, value), 0);
  else if (value && !builder->result.variable)
    lower_into(builder, value, (Location){.base = RESULT_REGISTER, .type = type});
  if (builder->cleanups.count)
    stand_at(builder, statement);
  leave_to(builder, builder->result.label);
}

static void lower_labelled(Builder *builder, Syntax *statement) {
  bool is_goto = statement->kind == CXCursor_LabelStmt;
  Label *label = label_for(builder, is_goto ? hash_string(cursor_name(builder->arena, statement->cursor))
                                            : POINTER_KEY(statement));
  label->registers = builder->registers;
  place_label(builder, label);
  if (syntax_children(statement).count)
    lower_statement(builder, LAST(statement->children));
}

static void lower_compound_statement(Builder *builder, Syntax *statement) {
  Syntaxes children = syntax_children(statement);
  /* A block may be empty only because clang dropped what it could not read. */
  if (!children.count && statement->kind != CXCursor_CompoundStmt)
    return;
  switch (statement->kind) {
  case CXCursor_CompoundStmt:
    lower_block(builder, statement);
    break;
  case CXCursor_IfStmt:
    lower_if(builder, statement);
    break;
  case CXCursor_SwitchStmt:
    lower_switch(builder, statement);
    break;
  case CXCursor_WhileStmt:
    lower_loop(builder, children.count > 2 ? children.items[0] : NULL,
               children.count > 1 ? children.items[children.count - 2] : NULL, NULL, LAST(children));
    break;
  case CXCursor_DoStmt:
    lower_do(builder, statement);
    break;
  case CXCursor_ForStmt:
    lower_for(builder, statement);
    break;
  case CXCursor_CXXForRangeStmt:
    lower_range_for(builder, statement);
    break;
  case CXCursor_CXXTryStmt:
    lower_statement(builder, children.items[0]);
    /* A throw ends its path and no handler is run, but what follows one is not dead. */
    builder->is_reachable = true;
    break;
  default: /* one with an attribute, such as `#pragma unroll` */
    builder->is_unreadable |= statement->kind != CXCursor_UnexposedStmt;
    lower_statement(builder, LAST(children));
  }
}

void lower_any_statement(Builder *builder, Syntax *statement) {
  if (!builder->is_reachable && !holds_label(statement, true)) {
    mark_dead(builder, statement);
    return;
  }
  if (is_label(statement)) {
    lower_labelled(builder, statement);
    return;
  }
  if (statement->kind == CXCursor_DeclStmt || clang_isDeclaration(statement->kind)) {
    Syntaxes declarations =
        statement->kind == CXCursor_DeclStmt ? syntax_children(statement) : (Syntaxes){&statement, 1, 0};
    EACH (declaration, declarations)
      lower_declaration(builder, declaration);
    return;
  }
  Scope scope = open_scope(builder);
  if (clang_isExpression(statement->kind))
    lower_value(builder, statement);
  else if (statement->kind == CXCursor_ReturnStmt)
    lower_return(builder, statement);
  else if (statement->kind == CXCursor_BreakStmt || statement->kind == CXCursor_ContinueStmt)
    leave_to(builder,
             statement->kind == CXCursor_BreakStmt ? builder->jumps.breaking : builder->jumps.continuing);
  else if (statement->kind == CXCursor_GotoStmt && syntax_children(statement).count)
    emit_jump(builder, label_for(builder, hash_string(cursor_name(builder->arena,
                                                                  statement->children.items[0]->cursor))));
  else if (statement->kind == CXCursor_GCCAsmStmt)
    lower_assembly(builder, statement);
  else
    lower_compound_statement(builder, statement);
  close_scope(builder, scope);
}
