#include "server/engine/costs.h"

#include "analysis/ide/subject.h"
#include "analysis/source/lines.h"
#include "analysis/source/wording.h"
#include "base/sealed.h"
#include "base/strings.h"

#include <inttypes.h>

enum { FORMAT = 1, UNITS_FOR_A_FILE = 8 };

/* One unit on one architecture. */
typedef struct {
  Costs *costs;
  Arena arena;
  Compiled compiled;
  Hash key, sought_key; /* of what `compiled` rests on, or 0; of what the cache was last asked for */
  Compilation *running;
  Hash running_key, running_stamp;
  Paths running_files;
} Slot;

struct Costs {
  CostsOptions options;
  Arena arena;
  Nvcc nvcc;
  Map slots;
  int running;
};

Costs *costs_open(CostsOptions options) {
  Costs *costs = checked_calloc(sizeof *costs);
  costs->options = options;
  return costs;
}

static void cancel(Slot *slot) {
  if (!slot->running)
    return;
  compilation_cancel(slot->running);
  slot->running = NULL;
  slot->costs->running--;
}

void costs_close(Costs *costs) {
  if (!costs)
    return;
  MAP_EACH (entry, &costs->slots) {
    cancel(entry->value);
    arena_release(&((Slot *)entry->value)->arena);
  }
  arena_release(&costs->arena);
  free(costs);
}

static Path root_of(const Costs *costs) {
  return workspace_project(costs->options.workspace)->root;
}

bool costs_have_nvcc(Costs *costs) {
  if (!costs->nvcc.program)
    costs->nvcc = nvcc_find(costs->options.cuda_path, root_of(costs));
  return costs->nvcc.program != NULL;
}

static const char *cache_path(Arena *arena, const Costs *costs, Hash key) {
  Path folder = workspace_cache_folder(costs->options.workspace);
  return folder ? arena_printf(arena, "%s/%016" PRIx64 ".kernels", folder, key) : NULL;
}

static void take(Slot *slot, Hash key, Buffer encoded, const char *failure) {
  arena_release(&slot->arena);
  slot->compiled = (Compiled){.failure = arena_strdup(&slot->arena, failure)};
  Codec codec = codec_decoder(&slot->arena, encoded.bytes, encoded.length, root_of(slot->costs));
  codec_compiled(&codec, &slot->compiled);
  slot->key = codec_finish(&codec) || failure ? key : 0;
}

static Hash stamp_of(Paths files) {
  Hash stamp = 0;
  EACH (path, files)
    stamp = hash_combine(stamp, file_info(path).stamp);
  return stamp;
}

static void on_compiled(void *owner, Compiled *compiled) {
  Slot *slot = owner;
  Costs *costs = slot->costs;
  Arena scratch = {0};
  Buffer encoded = {0};
  Codec codec = codec_encoder(&encoded, root_of(costs));
  codec_compiled(&codec, compiled);
  codec_finish(&codec);
  take(slot, slot->running_key, encoded, compiled->failure);
  const char *path = cache_path(&scratch, costs, slot->key);
  if (path && !compiled->failure && stamp_of(slot->running_files) == slot->running_stamp)
    sealed_write(path, &encoded);
  buffer_release(&encoded);
  arena_release(&scratch);
  slot->running = NULL;
  costs->running--;
  if (costs->options.on_measured)
    costs->options.on_measured(costs->options.owner);
}

static bool is_saved(Arena *arena, Sources *sources, const Facts *facts) {
  bool is_so = true;
  EACH (file, facts->files) {
    const Text *edited = is_so ? sources->find_edited(sources, file.path) : NULL;
    Buffer disk = {0};
    if (edited)
      is_so = file_read(file.path, &disk, NULL) &&
              text_key(text_create(arena, disk.bytes, disk.length)) == text_key(edited);
    buffer_release(&disk);
  }
  return is_so;
}

static void start(Slot *slot, Hash key, const Measurement *measurement) {
  Costs *costs = slot->costs;
  Error error = {0};
  slot->running_key = key;
  slot->running_files.count = 0;
  EACH (file, measurement->parsed->facts->files)
    PUSH(&costs->arena, slot->running_files, file.path);
  slot->running_stamp = stamp_of(slot->running_files);
  slot->running = compilation_start(
      (CompilationOptions){costs->nvcc, workspace_project(costs->options.workspace),
                           measurement->parsed->unit, measurement->architecture, measurement->has_rdc,
                           costs->options.keeps_listings, on_compiled, slot},
      &error);
  costs->running += slot->running != NULL;
  if (!slot->running)
    take(slot, key, (Buffer){0}, error.message);
  error_release(&error);
}

static Hash key_of(const Costs *costs, Hash slot_key, const ParsedUnit *parsed) {
  Hash key = hash_combine(hash_combine(slot_key, file_info(costs->nvcc.program).stamp), FORMAT);
  key = hash_combine(key, costs->options.keeps_listings ? hash_string(costs->nvcc.disassembler) : 0);
  EACH (file, parsed->facts->files)
    key = hash_combine(key, file.hash);
  EACH (dependency, parsed->facts->dependencies)
    key = hash_combine(key, dependency.hash);
  return key;
}

static void load(Arena *arena, Slot *slot, Hash key) {
  const char *path = slot->key != key && slot->sought_key != key ? cache_path(arena, slot->costs, key) : NULL;
  Buffer encoded = {0};
  if (path && sealed_read(path, &encoded))
    take(slot, key, encoded, NULL);
  slot->sought_key = key;
  buffer_release(&encoded);
}

static Measurement measure(Arena *arena, Costs *costs, Measurement measurement) {
  const ParsedUnit *parsed = measurement.parsed;
  Hash slot_key = hash_combine(unit_hash(parsed->unit, root_of(costs)),
                               hash_string(architecture_name(arena, measurement.architecture)));
  EACH (option, parsed->unit->code_options)
    slot_key = hash_combine(slot_key, hash_string(option));
  Hash key = hash_combine(key_of(costs, slot_key, parsed), measurement.has_rdc);
  Slot *slot = map_get(&costs->slots, slot_key);
  if (!slot) {
    map_put(&costs->arena, &costs->slots, slot_key, slot = NEW(&costs->arena, Slot));
    slot->costs = costs;
  }
  load(arena, slot, key);
  bool is_due = slot->key != key && !(slot->running && slot->running_key == key) && !parsed->is_stale &&
                is_saved(arena, workspace_sources(costs->options.workspace), parsed->facts);
  if (is_due)
    cancel(slot);
  if (is_due && costs->running < costs->options.most_at_once)
    start(slot, key, &measurement);
  measurement.compiled = slot->key ? &slot->compiled : NULL;
  measurement.is_outdated = slot->key != key || parsed->is_stale;
  measurement.is_pending = slot->key != key && (is_due || slot->running);
  return measurement;
}

/* The ids of the kernels that the file names, wherever they are defined. */
static Map kernels_named_in(Arena *arena, const Analysis *analysis, Path file) {
  Map ids = {0};
  EACH (parsed, analysis->units)
    if (parsed->facts && file && parsed->unit->path == file)
      EACH (function, parsed->facts->functions)
        if (function->is_kernel && function->is_external && !definition_in(function->declarations))
          map_add(arena, &ids, function->id);
  return ids;
}

static bool defines_wanted_kernel(const ParsedUnit *parsed, CostsQuery query, const Map *named) {
  EACH (function, parsed->facts->functions) {
    bool is_near = !query.file || parsed->unit->path == query.file || map_get(named, function->id);
    if (!function->is_kernel || !definition_in(function->declarations) ||
        (query.name && !name_matches(function->qualified_name, query.name)))
      continue;
    EACH (declaration, function->declarations)
      is_near |= declaration.name.path == query.file;
    if (is_near)
      return true;
  }
  return false;
}

static Architectures architectures_for(Arena *arena, const Costs *costs, const Unit *unit) {
  Architectures built = unit_architectures(arena, unit, costs->nvcc.version), known = {0};
  EACH (architecture, built)
    if (toolkit_supports(costs->nvcc.version, architecture.number))
      PUSH(arena, known, architecture);
  return costs->options.architectures.count ? costs->options.architectures
         : known.count                      ? known
                                            : unit_architectures(arena, &(Unit){0}, costs->nvcc.version);
}

Measurements costs_measure(Arena *arena, Costs *costs, CostsQuery query) {
  const Analysis *analysis = workspace_analysis(costs->options.workspace);
  Map named = kernels_named_in(arena, analysis, query.file);
  Measurements measurements = {0};
  uint32_t units = 0;
  EACH (parsed, analysis->units) {
    if (!parsed->facts || parsed->unit->language != LANGUAGE_CUDA || parsed->unit->variant_of ||
        (query.file && units == UNITS_FOR_A_FILE && parsed->unit->path != query.file) ||
        !defines_wanted_kernel(parsed, query, &named) || !costs_have_nvcc(costs))
      continue;
    units += units < UNITS_FOR_A_FILE;
    Architectures architectures = architectures_for(arena, costs, parsed->unit);
    const Module *module = module_of(analysis, parsed->facts).module;
    bool has_rdc = module ? module->has_rdc : parsed->unit->rdc == RDC_ON;
    EACH (architecture, architectures)
      PUSH(arena, measurements,
           measure(arena, costs,
                   (Measurement){.parsed = parsed, .architecture = architecture, .has_rdc = has_rdc}));
  }
  return measurements;
}

KernelInstances costs_in_file(Arena *arena, Costs *costs, Path file) {
  return costs ? kernel_instances(arena, workspace_analysis(costs->options.workspace),
                                  costs_measure(arena, costs, (CostsQuery){.file = file}))
               : (KernelInstances){0};
}

uint32_t pending_count(Measurements measurements) {
  uint32_t count = 0;
  EACH (measurement, measurements)
    count += measurement.is_pending;
  return count;
}
