//===- FactTable.h - What a forecast takes where nothing can be proved ----===//
//
// A figure is proved, or else it is a bound or unknown. A forecast always has a
// number: it takes a fact from this table, names it, and carries its range. No
// figure and no edit may rest on this table. docs/model.md lists the facts.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/timing/MeasuredTimes.h"
#include "analyzer/advice/timing/Profile.h"
#include "analyzer/symbolic/Quantity.h"
#include "costmodel/Machines.h"

namespace offload::advice {

/// Which end of its range to take for everything that is guessed.
enum class DataScenario : uint8_t { Best, Typical, Worst };

/// A number that is not negative, with the range that it is expected in.
struct Ranged {
  double Value = 0, Low = Value, High = Value;

  double in(DataScenario Data) const;
  Ranged &operator+=(const Ranged &Other);
  /// With the range stretched both ways by the factor 1 + \p Error.
  Ranged widened(double Error) const { return {Value, Low / (1 + Error), High * (1 + Error)}; }
  /// The range that is meant to hold the truth four times in five. Guesses seldom all lie at one
  /// end, so it reaches half as far, as a ratio, and \p Error is taken as independent of them.
  Ranged likely(double Error) const;
  /// The same for one kernel, whose one guess may well be at its end.
  Ranged likelyAlone(double Error) const;
};

inline Ranged operator+(Ranged Left, const Ranged &Right) { return Left += Right; }
Ranged operator*(const Ranged &Left, const Ranged &Right);
inline Ranged operator*(const Ranged &Left, double Right) { return Left * Ranged{Right}; }

enum class FactKind : uint8_t {
  SolverTrips,
  SolverShare,
  SearchTrips,
  SearchShare,
  RowLength,
  LongestRow,
  TreeDepth,
  BranchRate,
  GuardRate,
  ErrorRate,
  RecordRate,
  ManyValues,
  UnseenCall,
  LibraryCall,
  DeviceCall,
  InputOutput,
  Allocation,
  OverlapChecks,
  WidestAccess,
  RegisterArray,
  UnrolledTrips,
  ReusedValues,
  Retries,
  GroupSize,
  ResidentGroups,
  HandPort,
  EventRate,
  CountSpread,
  ManyElements,
  RowStride,
  StencilTrips,
  PackedSteps,
};

enum class FactOrigin : uint8_t { Default, Source, Profile, Option };

struct Fact {
  llvm::StringRef Name; ///< As --guess takes it: "row-length".
  Ranged Number{1};
  FactOrigin Origin = FactOrigin::Default;
};

/// A fact, as it was used at one place.
struct Guess {
  Location Where;
  /// "data ends this loop, which is taken to run 100 trips; give them with --param ..."
  std::string Text;
  Fact Taken;

  Remark remark() const { return {Where, Text}; }
};

/// Appends those of \p More that are not there yet.
void addGuesses(std::vector<Guess> &Into, llvm::ArrayRef<Guess> More);

/// A count or an amount as a number. The number means nothing unless known().
struct Forecast : Ranged {
  std::vector<Guess> Guesses;
  std::vector<Expr> Missing;     ///< The sizes that --param could give.
  std::optional<Remark> Unknown; ///< Why no size would help.

  bool known() const { return Missing.empty() && !Unknown; }
};

/// Read-only once loaded, so threads may share it.
class FactTable {
public:
  FactTable();

  const Fact &operator[](FactKind Kind) const { return Facts[static_cast<size_t>(Kind)]; }
  /// Replaces a fact by "NAME=VALUE" or "NAME=LOW..HIGH". The error says what is wrong with \p
  /// Text.
  llvm::Error set(llvm::StringRef Text);

  /// \p Count under \p Sizes, with a guess for each loop that only data ends. An upper bound is
  /// taken at its bound.
  Forecast forecast(const Quantity &Count, const Bindings &Sizes) const;

  /// The guess for the unbound Trips symbol \p Trips, by the profile or else the fact \p Kind.
  Guess guessTrips(const Expr &Trips, FactKind Kind) const;

  /// Takes the answers to a program's queries, such as for the number of units, from \p Device.
  void describe(const costmodel::Gpu &Device);
  /// The value of the unbound size \p Size, if it is such an answer.
  std::optional<Guess> answerQuery(const Expr &Size) const;

  /// The mean trips that the profile counted for the loop at \p Where.
  std::optional<Guess> profiledTrips(const Location &Where) const;

  Profile Counted;        ///< From --profile.
  MeasuredTimes Measured; ///< From --timings.

private:
  std::vector<Fact> Facts;
  std::vector<Fact> Queries; ///< By ir::DeviceProperty; empty until a device is described.
};

} // namespace offload::advice
