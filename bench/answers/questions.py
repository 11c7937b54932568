"""What both servers are asked, and what a right answer holds. A | marks the cursor in a piece of the file."""

from typing import NamedTuple

GRID, HEADER, ALGORITHMS = "grid.cu", "grid.cuh", "algorithms.cu"


class Question(NamedTuple):
    """`wanted` and `unwanted` are regular expressions over the answer as text: see ask.py for its form."""

    kind: str
    file: str
    place: str
    wanted: str
    unwanted: str = ""
    typed_at: str = ""  # a `// <name>` comment that `place` is typed over


def at(kind: str, file: str, *rows: tuple[str, ...]) -> list[Question]:
    return [Question(kind, file, *row) for row in rows]


def typed(kind: str, file: str, where: str, *rows: tuple[str, ...]) -> list[Question]:
    return [Question(kind, file, *row)._replace(typed_at=f"// <{where}>") for row in rows]


HOVERS = [
    *at(
        "hover",
        GRID,
        ("count, kBl|ock", r"\b256\b"),
        ("kGra|vity *", r"9\.81"),
        ("Boundary::Op|en", r"\b7\b"),
        ("kSto|re,", r"\b2\b"),
        ("size_t by|tes =", r"\b320\b"),
        ("siz|eof(Cell)", r"\b20\b"),
        ("::la|nes", r"\b4\b"),
        ("kEps|ilon<float>", r"0\.00097|9\.765"),
        ("au|to copy", r"Plane<float>|View<float"),
        ("au|to &corner", r"float"),
        ("auto ro|ot", r"float"),
        ("columns + ro|ws", r"\bint\b"),
        ("staging[TILE_AR|EA]", r"16 \* 16"),
        ("CEIL_D|IV(count", r"\(count\) \+ \(kBlock\)"),
        ("FIELD_NA|ME(pressure)", r"pressure_field"),
        ("CHE|CK(cudaMalloc", r"status = \(cudaMalloc\(&device, bytes\)\)"),
        ("LO|G(", r'printf\("%s: %d.+", text, int\(code\)\)'),
        ("ble|nd(root", r"weight = 0\.5"),
        ("ble|nd(root", r"Weighs two samples"),
        ("lim|it(staging", r"the largest result"),
        ("lim|it(staging", r"the nearest value that is allowed"),
        ("(Vi|ew<T> input", r"Rank = 2"),
        ("offset < Unr|oll", r"int Unroll"),
        ("smo|oth<float, 4>", r"smooth<float, 4>"),
        ("copy.a|t(0", r"float &"),
        ("input.a|t(0", r"The element in that row"),
        ("mine.den|sity", r"Kilograms"),
        ("Pla|ne<float>", r"View<T, 2>"),
        ("mal|loc(bytes)", r"void \*\s*malloc", r"__device__|\(device\)"),
        ("cudaMal|loc(&device", r"devPtr"),
        ("sqr|tf(sum)", r"square root"),
        ("__shfl_do|wn_sync", r"float __shfl_down_sync"),
        ("res|ize(extent, c", r"bool keep"),
        ("__frcp_rn(divi|sor)", r"float divisor"),
        ("unroll Unr|oll", r"int Unroll"),
        ("blockD|im.x", r"blockDim"),
    ),
    *at(
        "hover",
        ALGORITHMS,
        ("auto len|gth", r"size_t|unsigned long"),
        ("auto ra|w", r"float \*"),
        ("auto tot|al", r"\bfloat\b"),
        ("auto hal|ved", r"double"),
        ("before + bi|as", r"const float"),
        ("hal|ve(total", r"double amount"),
        ("thrust::so|rt(", r"RandomAccessIterator"),
        ("thrust::red|uce(", r"BinaryFunction"),
        ("thrust::device_vec|tor<float>", r"template.*class (thrust::)?device_vector"),
        ("cub::BlockRed|uce", r"class (cub::)?BlockReduce"),
        ("reducer.S|um", r"int (\S*)Sum\("),
        ("DeviceReduce::S|um", r"d_temp_storage"),
        ("Sca|le{gain}", r"Multiplies by a constant"),
        ("measured.beg|in", r"const_iterator"),
    ),
]

DEFINITIONS = [
    *at(
        "definition",
        GRID,
        ("staging[TILE_AR|EA]", r"grid.cuh: #define TILE_AREA"),
        ("lim|it(staging", r"grid.cuh: .* T limit\("),
        ("input.a|t(0", r"grid.cuh: .*T &at\("),
        ("::ze|ro()", r"grid.cuh: .*T zero\("),
        ("&plane|[1]", r"grid.cuh: .*operator\[\]"),
        ("res|ize(extent, c", r"grid.cu: void sim::resize\(const Extent"),
        ("smo|oth<float, 4>", r"grid.cu: .*void smooth\("),
        ("kEps|ilon<float>", r"grid.cuh: .*kEpsilon ="),
        ("{ pressure_fi|eld = cells", r"grid.cu: static int FIELD_NAME"),
        ("CHECK(cudaMalloc(&dev|ice", r"grid.cu: float \*device"),
        ("unroll Unr|oll", r"grid.cu: template <typename T, int Unroll>"),
        ("__frcp_rn(divi|sor)", r"grid.cu: .*float divisor"),
        ("columns + ro|ws", r"grid.cu: auto \[columns"),
        ("mal|loc(bytes)", r"^stdlib.h: "),
        ("sqr|tf(sum)", r"^math_functions.h: "),
        ("__syncthr|eads", r"^device_functions.h: "),
        ("+ threadI|dx.x", r"^device_launch_parameters.h: "),
        ("atomicA|dd(mass", r"^sm_20_atomic_functions.h"),
        ('"gri|d.cuh"', r"^grid.cuh: "),
    ),
    *at(
        "definition",
        ALGORITHMS,
        ("before + bi|as", r"const float bias"),
        ("= ra|w[slot];", r"auto raw"),
        ("hal|ve(total", r"auto halve"),
        ("thrust::so|rt(", r"^sort.(h|inl): "),
        ("values.si|ze()", r"^vector_base.(h|inl): "),
        ("cub::BlockRed|uce", r"^block_reduce.cuh: class BlockReduce"),
        ("(scratch).S|um", r"^block_reduce.cuh: .*Sum\("),
        ("DeviceReduce::S|um", r"^device_reduce.cuh: .*Sum\("),
        ("Warp::TempSto|rage", r"^warp_reduce.cuh: .*TempStorage"),
    ),
    *at(
        "type or implementation",
        GRID,
        ("mi|ne.density", r"grid.cuh: struct Cell"),
        ("weigh<<<1, kWarp>>>(cel|ls", r"grid.cuh: struct Cell"),
        ("au|to copy", r"grid.cuh: .*(class View|using Plane)"),
        ("int(bound|ary)", r"grid.cuh: enum class Boundary"),
        ("solver.adv|ance", r"grid.cu: void advance"),
        ("run(Sol|ver &", r"grid.cu: struct Euler"),
    ),
    *at(
        "type or implementation",
        ALGORITHMS,
        ("val|ues.size()", r"device_vector.h: class device_vector"),
        ("redu|cer.Sum", r"class WarpReduce|typedef cub::WarpReduce"),
    ),
]

USES = [
    *at(
        "references",
        GRID,
        ("float su|m =", r"^4 places"),
        ("int Unr|oll>", r"^3 places"),
        ("float divi|sor", r"^3 places"),
        ("mine.den|sity", r"^3 places"),
        ("copy.a|t(0", r"^3 places"),
        ("coefficients[TI|LE]", r"^6 places"),
        ("res|ize(hidden", r"^5 places"),
        ("report_fai|lure(const", r"^3 places"),
    ),
    *at("references", ALGORITHMS, ("float bi|as", r"^2 places"), ("auto ra|w", r"^7 places")),
    *at(
        "rename",
        GRID,
        ("float su|m =", r"^4 places"),
        ("int Unr|oll>", r"^3 places"),
        ("float divi|sor", r"^3 places"),
        ("return inv|erse", r"^3 places"),
        ("mine.den|sity", r"^3 places"),
        ("float *dev|ice", r"^3 places"),
        ("void smo|oth", r"^2 places"),
        ("void adv|ance", r"^3 places"),
        ("staging[TILE_AR|EA]", r"^2 places"),
        ("(Vi|ew<T> input", r"^4 places"),
    ),
    *at("rename", ALGORITHMS, ("float bi|as", r"^2 places"), ("using Redu|cer", r"^3 places")),
]

COMPLETIONS = [
    *typed(
        "completion",
        GRID,
        "device",
        ("mine.|", r"^density.*^momentum|^momentum.*^density"),
        ("mine.velocity.|", r"^z\b"),
        ("cells[1].|", r"^neighbours"),
        ("cells->mom|", r"^momentum\(\)"),
        ("Traits<float>::|", r"^lanes"),
        ("Traits<float>::ze|", r"^zero"),
        ("__syncw|", r"^__syncwarp"),
        ("ble|", r"^blend\(\$\{1:float left\}, \$\{2:float right\}"),
        ("ble|", r"Weighs two samples"),
        ("oth|", r"", r"^other\b"),
        ("shi|", r"", r"^shift\b"),
        ("report_f|", r"", r"^report_failure"),
        ("coef|", r"\Acoefficients"),
        ("CEIL|", r"^CEIL_DIV\(\$\{1:total\}, \$\{2:step\}\)"),
    ),
    *typed(
        "completion",
        GRID,
        "host",
        ("cudaMemcpy(host, device, bytes, |", r"\AcudaMemcpy(HostTo|DeviceTo|Default)"),
        ("set_boundary(0, |", r"\A(sim::)?Boundary::"),
        ("Boundary::|", r"^Mirror"),
        ("Mirr|", r"", r"^Mirror"),
        ("hidden_|", r"", r"^hidden_(inner|later)"),
        ("plane.|", r"^pitch\(", r"^first_"),
        ("plane.a|", r"^at\(\$\{1:int row\}, \$\{2:int column\}\)"),
        ("solver.|", r"^steps_taken"),
        ("smo|", r"^smooth<\$\{1:typename T\}, \$\{2:int Unroll\}>"),
        ("wei|", r"^weigh<<<"),
        ("sim::kWarpsP|", r"^kWarpsPerBlock"),
        ("Vie|", r"^View<\$\{1:typename T\}"),
        ("cudaMemsetAs|", r"^cudaMemsetAsync\(\$\{1:void \*devPtr\}"),
        ("lay|", r"^layers"),
        ("#ifd|", r"\Aifdef", r"S_IFDIR"),
        ("#include <thrust/so|", r"^sort\.h"),
        ('#include "gr|', r"^grid\.cuh"),
    ),
    *typed("completion", GRID, "method", ("steps|", r"^steps_taken"), ("this->|", r"^elapsed"), ("sec|", r"\Aseconds")),
    *typed(
        "completion",
        ALGORITHMS,
        "host",
        ("values.|", r"^resize"),
        ("measured.|", r"^capacity"),
        ("thrust::stable_s|", r"^stable_sort"),
        ("thrust::device_v|", r"^device_vector<\$"),
        ("cub::DeviceReduce::|", r"^ArgMax"),
        ("block_s|", r"^block_sum<\$\{1:int Threads\}>"),
        ("Scale{1}.|", r"^factor"),
    ),
    *typed("completion", ALGORITHMS, "lambda", ("bef|", r"\Abefore"), ("bia|", r"\Abias"), ("threadI|", r"^threadIdx")),
    *typed("completion", ALGORITHMS, "device", ("reducer.|", r"^Reduce"), ("cub::BlockR|", r"^BlockReduce")),
]

SIGNATURES = [
    *typed(
        "signature",
        GRID,
        "host",
        ("blend(1, |", r"«float right»"),
        ("blend(1, 2, |", r"«float weight = 0\.5"),
        ("blend(|", r"Weighs two samples"),
        ("limit(1, 2, |", r"the largest result"),
        ("resize(extent, |", r"«bool keep»"),
        ('resize("fine", |', r"«double zoom»"),
        ("plane.at(1, |", r"«int column»"),
        ("View<float> view(device, |", r"«int pitch»"),
        ("View<float, |", r"«int Rank"),
        ("smooth<float, |", r"«int Unroll»"),
        ("Extent other = {1, |", r"«int height»"),
        ("Extent other{1, 2, |", r"«int depth»"),
        ("CEIL_DIV(count, |", r"«step»"),
        ("weigh<<<1, |", r"«dim3 block"),
        ("weigh<<<1, 1>>>(cells, |", r"«float \*mass»"),
        ("cudaMemcpy(host, device, |", r"«size_t count»"),
        ("blend(limit(1, 2, 3), |", r"«float right»"),
    ),
    *typed(
        "signature", GRID, "device", ("atomicAdd(mass, |", r"«float val»"), ("__shfl_sync(1, sum, |", r"«int (__)?\w+»")
    ),
    *typed(
        "signature",
        ALGORITHMS,
        "host",
        ("thrust::sort(values.begin(), |", r"«\S+( >)? last»|«.*last»"),
        ("values.resize(|", r"«size_type new_size»"),
        ("halve(1.0, |", r"«int times»"),
        ("cub::DeviceReduce::Max(nullptr, |", r"«.*temp_storage_bytes»"),
        ("cub::BlockReduce<float, |", r"«int B\w+»"),
    ),
]

MISTAKES = [
    *typed(
        "mistake",
        GRID,
        "host",
        ("resize(blo|ks);", r"fix: blocks"),
        ("extent.wid|ht = 1;", r"fix: width"),
        ("cells|.neighbours = 1;", r"fix: ->"),
        ("resize(1)|", r"fix: ;"),
        ('printf("%d", by|tes);', r"warning: format specifies.*fix: %zu"),
        ("int unset; resize(uns|et);", r"warning: variable 'unset' is uninitialized"),
        ("if (count |= 1) resize(2);", r"warning: .*assignment as a condition"),
    ),
    *typed("mistake", GRID, "device", ('printf("%s", su|m);', r"warning: format specifies")),
    *typed("definition", GRID, "host", ("resize(misspelt + blo|cks);", r"const int blocks")),
    *typed("hover", GRID, "host", ("misspelt(extent.hei|ght, count);", r"\bint\b.*height|height.*\bint\b")),
]

QUESTIONS = [*HOVERS, *DEFINITIONS, *USES, *COMPLETIONS, *SIGNATURES, *MISTAKES]
