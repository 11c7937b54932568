#include "analysis/edits/align.h"
#include "analysis/link/crossings.h"
#include "analysis/rules/copies.h"
#include "analysis/rules/views.h"
#include "base/strings.h"

#include <inttypes.h>

typedef struct {
  const Type *type; /* the definition to edit; NULL if alignment is not the cause */
  int64_t alignment;
} Realignment;

/* For a struct that one view aligns more strictly than the other, with the same members. */
static Realignment find_realignment(const Type *one, const Type *other) {
  int64_t needed = 1, packed = 1;
  if (one->members.count != other->members.count)
    return (Realignment){0};
  for (uint32_t i = 0; i < one->members.count; i++) {
    const Type *a = type_innermost(one->members.items[i].type),
               *b = type_innermost(other->members.items[i].type);
    Realignment inner = find_realignment(a, b);
    if (inner.type)
      return inner;
    needed = a->alignment > needed ? a->alignment : needed;
    packed = b->alignment > packed ? b->alignment : packed;
  }
  const Type *strict = one->alignment > other->alignment ? one : other, *lax = strict == one ? other : one;
  if (one->alignment == other->alignment || needed != packed || lax->alignment < needed || !lax->span.path ||
      !lax->members.count)
    return (Realignment){0};
  return (Realignment){span_equal(strict->span, lax->span) ? strict : lax, strict->alignment};
}

static const char *cause_of(Arena *arena, Difference found, Realignment aligned) {
  if (aligned.type)
    return arena_printf(arena,
                        "only one of them aligns '%s' to %" PRId64
                        " bytes; spell the alignment so that every compiler sees it",
                        aligned.type->name, aligned.alignment);
  return difference_cause(found);
}

static bool compare_views(Check *check, Crossing crossing, const Type *device, const Type *other,
                          const char *where) {
  Difference found;
  if (!find_difference(check->arena, device, other, &found))
    return false;
  Realignment aligned = find_realignment(device, other);
  Finding *finding = report(check, device->span, device->name,
                            "'%s' has two layouts, so its bytes are misread: %s. The cause: %s", device->name,
                            difference_text(check->arena, found, "on the device", where),
                            cause_of(check->arena, found, aligned));
  const Member *member = found.one ? found.one : found.other;
  add_note(check, finding, member ? member->span : (Span){0}, "the first member that differs");
  if (!span_equal(device->span, other->span))
    add_note(check, finding, other->span, "the other definition");
  add_note(check, finding, crossing.place, "it crosses to the device here");
  if (aligned.type)
    add_fix(check, finding, align_struct(check, aligned.type, aligned.alignment));
  return true;
}

static bool compare_units(Check *check, const Module *module, Crossing crossing, const Type *device,
                          Views views) {
  EACH (view, views)
    if (views_clash(check, (View){module, device}, view))
      return compare_views(
          check, crossing, device, view.type,
          arena_printf(check->arena, "in %s", path_display(check->project->root, view.module->unit->path)));
  return false;
}

static void check_members(Check *check, const Module *module, Crossing crossing) {
  const Type *type = crossing.type;
  const Member *wide = long_double_in(type), *overruled = overruled_alignment_in(type);
  const char *hazard =
      module->unit->host_compiler == HOST_MSVC ? microsoft_hazard_in(check->arena, type) : NULL;
  Finding *finding = NULL;
  if (wide && module->unit->host_compiler != HOST_MSVC) {
    finding = report(check, type->span, type->name,
                     "'%s' holds the long double '%s', which the device reads as a double, so it gets "
                     "another number; use double",
                     type->name, wide->name);
  } else if (overruled && module->unit->host_compiler != HOST_MSVC) {
    finding = report(check, type->span, type->name,
                     "'%s' has two layouts, so its bytes are misread: the device obeys the __align__(%u) of "
                     "'%s', and the host lets #pragma pack overrule it; drop one of the two",
                     type->name, overruled->asked_alignment, overruled->name);
  } else if (hazard) {
    finding = report(check, type->span, type->name,
                     "Microsoft's compiler may lay '%s' out otherwise than the device does, because %s; send "
                     "plain members",
                     type->name, hazard);
    finding->severity = SEVERITY_WARNING;
  }
  if (finding)
    add_note(check, finding, crossing.place, "it crosses to the device here");
}

static void judge_look_alike(Check *check, Witness witness) {
  const Event *event = witness.event;
  const Variable *symbol = copied_symbol(witness);
  if (!symbol || !amount_is(event->amounts[AMOUNT_OFFSET], 0))
    return;
  const Pointer *data = data_argument(event);
  const Type *device = type_innermost(symbol->type),
             *host = element_type(witness, data->argument, pointer_element(data));
  if (device->kind == TYPE_LONG_DOUBLE &&
      instance_at(witness, symbol_argument(event))->module->unit->host_compiler != HOST_MSVC)
    report(check, principal_span(symbol->declarations), symbol->name,
           "the device reads the long double '%s' as a double, so it gets another number; use double",
           symbol->name)
        ->has_witness = true;
  if (!host)
    return;
  bool looks_alike = host->id != device->id && host->span.path && device->span.path &&
                     host->members.count > 1 && host->members.count == device->members.count;
  for (uint32_t i = 0; looks_alike && i < host->members.count; i++)
    looks_alike = string_equal(host->members.items[i].name, device->members.items[i].name);
  Difference found;
  if (!looks_alike || !find_difference(check->arena, device, host, &found) || !*found.path)
    return;
  Finding *finding = report_story(
      check, witness, (Story){.span = copy_span(witness), .subject = symbol_argument(event)},
      "'%s' only looks like '%s', so the bytes are misread: %s; use one type on both sides", host->name,
      device->name, difference_text(check->arena, found, "on the device", "on the host"));
  add_note(check, finding, found.one->span, "the device's member");
  add_note(check, finding, found.other->span, "the host's member");
}

static void check_crossing(Check *check, const Module *module, Crossing crossing, const Views *views,
                           Map *compared) {
  const Type *device = facts_type(module->facts, crossing.type->id, SIDE_DEVICE),
             *host = facts_type(module->facts, crossing.type->id, SIDE_HOST);
  /* How nvcc lays these out for Microsoft's compiler is not confirmed, so they get only a warning. */
  if (device && module->unit->host_compiler == HOST_MSVC && microsoft_hazard_in(&check->scratch, device))
    host = NULL;
  if (!device || (host && compare_views(check, crossing, device, host, "on the host")))
    return;
  Hash layout = hash_combine(hash_combine(span_key(device->span), device->id), (uint64_t)device->size);
  if (map_add(&check->scratch, compared, hash_combine(layout, module->unit->host_compiler)) &&
      !(views && compare_units(check, module, crossing, device, *views)))
    check_members(check, module, crossing);
}

static bool has_kernel_that_takes(const Module *module, Id type) {
  EACH (function, module->facts->functions)
    if (function->is_kernel)
      EACH (id, function->interface)
        if (id == type)
          return true;
  return false;
}

/* struct Material { #ifndef __CUDA_ARCH__  int id;  #endif  float albedo; };  passed to a kernel */
static void check_layout_mismatch(Check *check) {
  Map all = collect_views(check), compared = {0};
  EACH (module, check->modules) {
    Crossings crossings = module_crossings(&check->scratch, check->program, module);
    EACH (crossing, crossings) {
      const Views *views = map_get(&all, crossing.type->id);
      check_crossing(check, module, crossing, views, &compared);
      /* What a host unit copies is read by kernels in other units. */
      if (views && module->unit->language != LANGUAGE_CUDA)
        EACH (view, *views)
          if (has_kernel_that_takes(view.module, crossing.type->id))
            check_crossing(check, view.module, crossing, views, &compared);
    }
  }
  judge_events(check, EVENT_UPLOAD, judge_look_alike);
  judge_events(check, EVENT_DOWNLOAD, judge_look_alike);
}

const Rule rule_layout_mismatch = {
    .name = "layout-mismatch",
    .severity = SEVERITY_ERROR,
    .check = check_layout_mismatch,
    .bends_layouts = true,
    .summary = "A type that crosses to the device has another layout on the host, or in another unit of the "
               "program.",
    .details = "Symbols, transfers and kernel arguments copy bytes, so both ends must agree on every offset. "
               "They stop agreeing when a member "
               "depends on `__CUDA_ARCH__` or on a macro, when an alignment is hidden from the host "
               "compiler, and when one file is packed. "
               "`long double`, an aligned member of a packed struct and uploads from a look-alike struct "
               "count too. With an MSVC host, mixed "
               "bit-fields, virtual functions and bases, "
               "several empty bases and pointers to members give a warning.\n\nIt is silent if only methods "
               "differ, and for unrelated types of one name.",
    .faulty = "struct Material {\n#ifndef __CUDA_ARCH__\n  int debug_id;\n#endif\n  float "
              "albedo;\n};\n__global__ void shade(Material material);\n",
    .mended = "struct Material {\n  int debug_id;\n  float albedo;\n};\n__global__ void shade(Material "
              "material);\n",
    .fix = "Where alignment is the cause it adds `__align__(n)`, spelled so that every compiler that reads "
           "the header honours it. It is "
           "unsafe, since it changes the layout for the host.",
};
