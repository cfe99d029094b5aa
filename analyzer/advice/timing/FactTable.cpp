#include "analyzer/advice/timing/FactTable.h"

#include "analyzer/advice/timing/Formulas.h"
#include "analyzer/advice/timing/LikelyTrips.h"
#include "analyzer/advice/timing/Wording.h"
#include "analyzer/ir/Dialects.h"
#include "analyzer/symbolic/Algebra.h"
#include "analyzer/symbolic/Print.h"

namespace offload::advice {
namespace {

struct DefaultFact {
  FactKind Kind;
  llvm::StringLiteral Name;
  Ranged Number;
  double Most; ///< That a user may set.
};

constexpr double Unlimited = 1e15;

// clang-format off
constexpr std::array Defaults = {
    // Trips of a loop around other loops that only data ends, and their share of its limit.
    DefaultFact{FactKind::SolverTrips,   "solver-trips",   {100, 10, 1000},      Unlimited},
    DefaultFact{FactKind::SolverShare,   "solver-share",   {1, 0.1, 1},          1},
    // The same for an innermost loop, or one inside a thread.
    DefaultFact{FactKind::SearchTrips,   "search-trips",   {16, 1, 256},         Unlimited},
    DefaultFact{FactKind::SearchShare,   "search-share",   {0.5, 0, 1},          1},
    // The mean of lengths that are read from an array, and the longest in a warp over that mean.
    DefaultFact{FactKind::RowLength,     "row-length",     {32, 4, 256},         Unlimited},
    DefaultFact{FactKind::LongestRow,    "longest-row",    {2, 1, 2},            Unlimited},
    // Most loops that halve or double a value climb a tree over a group of 256 threads.
    DefaultFact{FactKind::TreeDepth,     "tree-depth",     {8, 1, 16},           64},
    // The share of its tests on which a side of a branch runs.
    DefaultFact{FactKind::BranchRate,    "branch-rate",    {0.5, 0, 1},          1},
    DefaultFact{FactKind::GuardRate,     "guard-rate",     {1},                  1},
    DefaultFact{FactKind::ErrorRate,     "error-rate",     {0},                  1},
    // A new least or greatest value: the k smallest of n change k ln(n / k) times.
    DefaultFact{FactKind::RecordRate,    "record-rate",    {0.05, 0.005, 0.5},   1},
    // From this size on, data is taken to equal a size n once in n times.
    DefaultFact{FactKind::ManyValues,    "many-values",    {64},                 Unlimited},
    // Cycles of one call.
    DefaultFact{FactKind::UnseenCall,    "unseen-call",    {50, 5, 5000},        Unlimited},
    DefaultFact{FactKind::LibraryCall,   "library-call",   {40, 10, 200},        Unlimited},
    DefaultFact{FactKind::DeviceCall,    "device-call",    {4, 1, 50},           Unlimited},
    DefaultFact{FactKind::InputOutput,   "input-output",   {600, 100, 5000},     Unlimited},
    DefaultFact{FactKind::Allocation,    "allocation",     {100, 40, 1000},      Unlimited},
    // GCC and Clang give up vectorising a loop that needs more tests for overlap at run time.
    DefaultFact{FactKind::OverlapChecks, "overlap-checks", {10},                 1000},
    // In bytes: the widest single access, and the 512 registers that a GPU's thread has at most.
    DefaultFact{FactKind::WidestAccess,  "widest-access",  {16},                 1024},
    DefaultFact{FactKind::RegisterArray, "register-array", {2048},               Unlimited},
    // The trips of a nest beyond which no compiler unrolls it to keep an array in registers.
    DefaultFact{FactKind::UnrolledTrips, "unrolled-trips", {1024},               Unlimited},
    // The values of an unrolled nest that a compiler keeps for the trips of the loops around it.
    DefaultFact{FactKind::ReusedValues,  "reused-values",  {32},                 Unlimited},
    // Trips of a loop that repeats an atomic exchange until it succeeds.
    DefaultFact{FactKind::Retries,       "retries",        {1, 1, 8},            Unlimited},
    // What an occupancy query answers: the threads of a group, and the groups on a unit.
    DefaultFact{FactKind::GroupSize,     "group-size",     {256},                4096},
    DefaultFact{FactKind::ResidentGroups, "resident-groups", {4},                1024},
    // A threaded loop that is restructured by hand gains this share of the ratio of the bandwidths.
    DefaultFact{FactKind::HandPort,      "hand-port",      {0.33},               1},
    // A random event, such as a collision. Such a scheme is only valid if few steps have one.
    DefaultFact{FactKind::EventRate,     "event-rate",     {0.05, 0, 0.5},       1},
    // The factor within which a guess at what the program counts is taken to be right.
    DefaultFact{FactKind::CountSpread,   "count-spread",   {2},                  Unlimited},
    // More than the levels, species or blocks that a solver is repeated for.
    DefaultFact{FactKind::ManyElements,  "many-elements",  {1000},               Unlimited},
    // A stride of more than this many elements is that of rows, and not of a record's fields.
    DefaultFact{FactKind::RowStride,     "row-stride",     {4},                  Unlimited},
    // The widest stencils reach this far, so a loop of no more trips is taken for a stencil's arm.
    DefaultFact{FactKind::StencilTrips,  "stencil-trips",  {8},                  1024},
    // The instructions for a function on packed bytes or halves, which only Kepler had as one.
    DefaultFact{FactKind::PackedSteps,   "packed-steps",   {3},                  1000},
};
// clang-format on

} // namespace

double Ranged::in(DataScenario Data) const {
  if (Data == DataScenario::Typical)
    return Value;
  return Data == DataScenario::Best ? Low : High;
}

Ranged Ranged::likely(double Error) const {
  return Value <= 0 ? *this
                    : Ranged{Value, std::sqrt(Value * std::max(0.0, Low)), std::sqrt(Value * High)}
                          .likelyAlone(Error);
}

Ranged Ranged::likelyAlone(double Error) const {
  auto Reach = [&](double Ratio) {
    return std::exp(std::hypot(std::log(Ratio), std::log1p(Error)));
  };
  if (Value <= 0)
    return *this;
  return {Value, Low > 0 ? Value / Reach(Value / Low) : 0, Value * Reach(High / Value)};
}

Ranged &Ranged::operator+=(const Ranged &Other) {
  return *this = {Value + Other.Value, Low + Other.Low, High + Other.High};
}

Ranged operator*(const Ranged &Left, const Ranged &Right) {
  return {Left.Value * Right.Value, Left.Low * Right.Low, Left.High * Right.High};
}

void addGuesses(std::vector<Guess> &Into, llvm::ArrayRef<Guess> More) {
  for (const Guess &Added : More)
    if (llvm::none_of(Into, [&](const Guess &Known) {
          return Known.Where == Added.Where && Known.Taken.Name == Added.Taken.Name;
        }))
      Into.push_back(Added);
}

FactTable::FactTable() {
  for (const DefaultFact &Default : Defaults) {
    offload_assert(static_cast<size_t>(Default.Kind) == Facts.size(), "facts are listed in order");
    Facts.push_back({Default.Name, Default.Number});
  }
}

llvm::Error FactTable::set(llvm::StringRef Text) {
  const auto [Name, Written] = Text.split('=');
  const auto *Named = llvm::find_if(Defaults, [&](const DefaultFact &Default) {
    return Default.Name.equals_insensitive(Name.trim());
  });
  if (Named == Defaults.end() || Written.empty())
    return llvm::createStringError(
        "expected NAME=VALUE or NAME=LOW..HIGH, where NAME is one of " +
        llvm::join(llvm::map_range(Facts, [](const Fact &Known) { return Known.Name; }), ", "));
  const auto [Low, High] = Written.split("..");
  const auto Unit = Named->Most == 1 ? costmodel::Dimension::Share : costmodel::Dimension::Count;
  Ranged Number;
  if (llvm::Error Problem = parseValue(Low, Unit).moveInto(Number.Low))
    return Problem;
  if (llvm::Error Problem = parseValue(High.empty() ? Low : High, Unit).moveInto(Number.High))
    return Problem;
  if (Number.Low < 0 || Number.High < Number.Low || Number.High > Named->Most)
    return llvm::createStringError("the value must lie between 0 and " + asCount(Named->Most) +
                                   ", and a range must rise");
  Number.Value = Number.Low > 0 ? std::sqrt(Number.Low * Number.High) : Number.High / 2;
  Facts[static_cast<size_t>(Named->Kind)] = {Named->Name, Number, FactOrigin::Option};
  return llvm::Error::success();
}

void FactTable::describe(const costmodel::Gpu &Device) {
  Queries = {{"units", {Device.Units}},
             {"threads-per-unit", {Device.ThreadsPerUnit}},
             {"groups-per-unit", {Device.GroupsPerUnit}},
             {"simd-width", {Device.SimdWidth}}};
}

std::optional<Guess> FactTable::answerQuery(const Expr &Size) const {
  const std::string Name = toString(Size);
  const std::optional<ir::DeviceProperty> Asked = ir::devicePropertyOf(Name);
  if (!Asked || Queries.empty())
    return std::nullopt;
  const Fact &Answer = Queries[static_cast<size_t>(*Asked)];
  return Guess{Size.symbol()->Where,
               "'" + Name + "' is taken as the first device's " + asCount(Answer.Number.Value),
               Answer};
}

std::optional<Guess> FactTable::profiledTrips(const Location &Where) const {
  const std::optional<double> Mean = Counted.meanTrips(Where);
  if (!Mean)
    return std::nullopt;
  return Guess{Where,
               "a loop is taken to run " + asCount(*Mean) + " trips, as in the profile",
               {"profiled-trips", {*Mean}, FactOrigin::Profile}};
}

Guess FactTable::guessTrips(const Expr &Trips, FactKind Kind) const {
  if (std::optional<Guess> Profiled = profiledTrips(Trips.symbol()->Where))
    return *Profiled;
  const Fact &Taken = (*this)[Kind];
  return {Trips.symbol()->Where,
          llvm::formatv("data ends a loop, which is taken to run {0} trips; give them with "
                        "--param '{1}=COUNT'",
                        asCount(Taken.Number.Value), toString(Trips)),
          Taken};
}

Forecast FactTable::forecast(const Quantity &Count, const Bindings &Sizes) const {
  Forecast Made;
  if (Count.Exactness == Bound::Unknown) {
    Made.Unknown = Count.Reasons.empty() ? Remark{{}, "is not known"} : Count.Reasons.front();
    return Made;
  }
  const Expr Open = Count.Value ? Expr(*Count.Value) : Sizes.apply(Count.Formula);
  Formulas Table;
  const Formulas::Handle Result = Table.add(Open);
  for (const Expr &Input : Table.inputs()) {
    if (Input.hasRole(Symbol::Role::Trips))
      Made.Guesses.push_back(guessTrips(Input, FactKind::SolverTrips));
    else if (std::optional<Guess> Counted = guessCount(Input, Sizes, *this))
      Made.Guesses.push_back(std::move(*Counted));
    else if (llvm::is_contained(sizesIn(Input), Input))
      Made.Missing.push_back(Input);
    else
      Made.Unknown = {Input.symbol()->Where, "depends on a value that is only known at run time"};
  }
  if (!Made.known())
    return Made;
  auto ValueIn = [&](DataScenario Data) {
    std::vector<double> Trips;
    for (const Guess &Guessed : Made.Guesses)
      Trips.push_back(Guessed.Taken.Number.in(Data));
    return Table.evaluate(Trips, {})[Result];
  };
  Made.Value = ValueIn(DataScenario::Typical);
  std::tie(Made.Low, Made.High) =
      std::minmax({Made.Value, ValueIn(DataScenario::Best), ValueIn(DataScenario::Worst)});
  return Made;
}

} // namespace offload::advice
