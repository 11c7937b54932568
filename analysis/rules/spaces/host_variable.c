#include "analysis/edits/move.h"
#include "analysis/edits/syntax.h"
#include "analysis/link/bank.h"
#include "analysis/rules/uses.h"
#include "base/strings.h"

static bool is_scalar(const Type *type) {
  return type->kind == TYPE_INTEGER || type->kind == TYPE_FLOAT;
}

static bool lives_on_host(const Variable *variable) {
  const Type *type = variable->type;
  bool is_device_static = variable->owner && variable->owner->sides & SIDE_DEVICE;
  bool has_no_bytes = type->kind == TYPE_STRUCT && !type->members.count;
  return variable->space == SPACE_HOST && !variable->is_invalid && !is_device_static && !has_no_bytes &&
         type->kind != TYPE_OTHER && !starts_with(type->name, "texture<") &&
         !starts_with(type->name, "surface<");
}

/* What is wrong with the use, or NULL. */
static const char *fault_in(const Use *use) {
  const Access *access = use->access;
  const Variable *variable = access->variable;
  if (!variable->is_const)
    return "it is an ordinary host variable; pass its value as an argument, or make it __constant__ or "
           "__device__ and upload it";
  if (is_const_float_on_msvc(use->module, variable))
    return "Microsoft's compiler does not take a const floating value for a constant; make it constexpr";
  if (access->is_folded)
    return NULL;
  if (access->landing.is_indirect)
    return variable->type->kind == TYPE_ARRAY ? "a const table stays in host memory; make it __constant__"
                                              : "its address lies in host memory; copy it into a local first";
  if (access->is_bound && access->handover.callee && !access->handover.callee->is_constexpr &&
      is_scalar(variable->type))
    return "binding a reference takes its address, which lies in host memory; pass a copy, as in +name";
  bool is_known_late = !variable->has_initializer || variable->initialization != INITIALIZED_STATICALLY;
  if (is_known_late && is_scalar(variable->type) && variable->placement == PLACED_IN_NAMESPACE &&
      !variable->is_template && !variable->is_constexpr)
    return "its value is not known at compile time; make it constexpr, or pass it as an argument";
  return NULL;
}

/* Host code could no longer read the table, so the name must occur nowhere else. */
static Fix make_constant(Check *check, const Module *module, const Variable *table) {
  Fix fix = {.title = arena_printf(check->arena, "Make '%s' __constant__", table->name)};
  Declaration declaration = table->declarations.items[0];
  if (table->type->kind != TYPE_ARRAY || !table->is_const || !table->has_initializer ||
      table->placement != PLACED_IN_NAMESPACE || table->is_external ||
      table->type->size > CONSTANT_BANK_BYTES - constant_bytes(check->program, module) ||
      table->initialization != INITIALIZED_STATICALLY || declaration.name.path != module->unit->path ||
      type_innermost(table->type)->kind == TYPE_POINTER)
    return fix;
  uint32_t mentions = 0, device_uses = 0;
  Tokens tokens =
      span_tokens(&check->scratch, check->sources, (Span){.path = declaration.name.path, .end = UINT32_MAX});
  EACH (token, tokens)
    if (token_is(token, table->name) && token.begin != declaration.name.begin) {
      bool is_for_device = false;
      EACH (access, module->facts->accesses)
        is_for_device |= access.variable == table && access.name.begin == token.begin && access.function &&
                         access.function->sides == SIDE_DEVICE;
      mentions++;
      device_uses += is_for_device;
    }
  if (mentions == device_uses)
    fix_add_specifier(check, &fix, declaration, "__constant__");
  return fix;
}

/* float threshold;  __global__ void k(float *out) { *out = threshold; } */
static void check_host_variable(Check *check) {
  EACH (module, check->program->modules)
    EACH_REF (access, module->facts->accesses) {
      const Variable *variable = access->variable;
      if (!access->function || !(access->sides & SIDE_DEVICE) || !lives_on_host(variable))
        continue;
      Use use = program_use(check->program, module, access);
      const char *fault = is_certain(&use, REACHED_ON_DEVICE) ? fault_in(&use) : NULL;
      if (!fault || !is_first_on_line(check, access->name, variable->name))
        continue;
      Finding *finding = report(check, access->name, variable->name, "device code cannot use '%s': %s",
                                variable->name, fault);
      add_note(check, finding, principal_span(variable->declarations), "declared here");
      add_fix(check, finding,
              is_const_float_on_msvc(module, variable) ? make_constexpr(check, variable)
                                                       : make_constant(check, module, variable));
    }
}

const Rule rule_host_variable = {
    .name = "host-variable",
    .severity = SEVERITY_ERROR,
    .check = check_host_variable,
    .summary = "Device code uses a variable that lives in host memory.",
    .details = "A kernel may use the value of a scalar constant, and nothing else of the host's: no "
               "variable, no element of a `const` or "
               "`constexpr` table, and no reference to a constant. With an MSVC host, a `const` floating "
               "value is no constant either.\n\n"
               "It is silent for scalar constants by value, for `sizeof`, and in `__host__ __device__` "
               "functions that no device code calls.",
    .faulty = "const int offsets[3] = {-1, 0, 1};\n__global__ void shift(int *x) { x[threadIdx.x] += "
              "offsets[threadIdx.x]; }\n",
    .mended = "__constant__ const int offsets[3] = {-1, 0, 1};\n__global__ void shift(int *x) { "
              "x[threadIdx.x] += offsets[threadIdx.x]; }\n",
    .fix = "A `const` floating value becomes `constexpr`, which is safe. A table that only device code names "
           "becomes `__constant__`, which "
           "is unsafe because it takes constant memory.",
};
