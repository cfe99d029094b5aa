//===- Result.h - Everything a report shows, as plain data ----------------===//
//
// The analysis fills this in, in any order and with absolute paths; finish()
// then makes it the same in every run, and detach() on every machine. Every
// format is rendered from it alone, and its JSON is the saved form.
//
// A sentence is written for the user, in lower case and without a final stop.
// Times are in seconds.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/result/Estimate.h"
#include "analyzer/result/Figure.h"

namespace offload::result {

enum class Parallelism : uint8_t { Parallel, Reduction, Serial, Unknown };

struct Size {
  std::string Name; ///< As --param spells it.
  std::optional<Integer> Value;
  Remark Origin; ///< Completes "n = 1000 ...": "comes from this call".
};

struct ArrayUse {
  std::string Name;
  Figure BytesIn, BytesOut;
  std::string SectionIn, SectionOut;             ///< What one copy would move: "a[0:n]".
  std::optional<Figure> DeclaredIn, DeclaredOut; ///< In code that is already offloaded.
  std::optional<Figure> PreservedIn;             ///< Copied in only to keep unwritten elements.
};

struct Work {
  std::string Name; ///< "fp32", "fp64", "integer", "division", "sqrt", "atomic".
  Figure Count;
};

/// Other sizes that a region is reached with.
struct Reach {
  std::vector<Size> Sizes;
  Figure BytesIn, BytesOut;
};

/// Figures are for one execution, the largest.
struct Region {
  std::string Id;     ///< "dot/0": unique, and unchanged by edits elsewhere.
  std::string Parent; ///< The id of the region around it, if any.
  Location Where;
  unsigned EndLine = 0;
  std::string Function;
  std::string Instantiation; ///< "T = float".
  std::string Kind = "loop"; ///< Or "target", "parallel_for", "kernel", "algorithm", "blas".
  std::string Model;         ///< "OpenMP", "SYCL"; empty for plain code.
  std::string Kernel;        ///< The `__global__` function, label or routine, if it has a name.
  bool Offloaded = false;    ///< It runs on a device already.

  Figure BytesIn, BytesOut, Flops, Launches;
  Figure DeclaredIn, DeclaredOut;
  std::optional<Figure> Iterations; ///< Of the loops that would be spread over threads.
  std::vector<ArrayUse> Arrays;     ///< Scalar results too.
  std::vector<Work> Operations;
  std::vector<Size> Sizes;
  std::vector<Reach> OtherSizes;

  Parallelism Parallel = Parallelism::Unknown;
  /// If serial, the two accesses that conflict; if unknown, why; if a reduction, of what.
  std::vector<Remark> Conflict;
  std::vector<Remark> Blockers;
  std::vector<Remark> Assumptions;

  std::string MainSize;            ///< What curves and break-even sizes vary.
  std::vector<Estimate> Estimates; ///< One for each of Result::Devices, in that order, or none.
};

/// One whole call, callees included, with data kept on the device between its regions.
struct Function {
  std::string Name; ///< Unqualified.
  std::string QualifiedName;
  std::string Instantiation;
  Location Where;
  Figure BytesIn, BytesOut, DeclaredIn, DeclaredOut, Launches;
  std::vector<ArrayUse> Arrays;
  std::optional<double> ExcessTransfer; ///< What declared less needed costs on the first device.
  /// If it uses a device: one for each of Result::Devices, and then one for the baseline.
  std::vector<CallTime> Estimates;
};

/// Replaces the bytes [Where.Begin, Where.End) of Where.File.
struct Edit {
  Location Where;
  std::string Text;

  bool operator==(const Edit &) const = default;
};

struct Fix {
  std::string Title; ///< "map 'next' with 'from'".
  std::vector<Edit> Edits;
};

enum class Severity : uint8_t { Remark, Warning, Error };

struct Finding {
  std::string Name; ///< One of findingKinds().
  Severity Level = Severity::Warning;
  Location Where; ///< Begin and End are underlined.
  std::string Message;
  std::string Function; ///< With Subject, tells findings apart when lines move.
  std::string Subject;  ///< The array or variable.
  std::string Region;   ///< An id, if it is about one region.
  std::vector<Remark> Notes;
  std::optional<Figure> CostBytes;
  std::optional<double> CostTime; ///< On the first device.
  std::string CostPer;            ///< "launch", "call of 'solve'".
  std::optional<Fix> Repair;
};

/// The regions and data scopes that give one program the least total time.
struct Plan {
  struct Move {
    std::string Region;
    Figure Launches;
    double HostTime = 0, DeviceTime = 0; ///< Of all its launches, without copies.
    std::string Why;                     ///< If not for its own gain: "saves a round trip of 'u'".
    double Share = 0; ///< Of the program's time now; with sizes open, if all are equal and large.
  };
  struct Stay {
    std::string Region;
    std::optional<double> HostTime;
    Remark Reason;
    std::string WouldChange;     ///< What would change the verdict.
    double Share = 0;            ///< As for a Move.
    bool HoldsLoops = false;     ///< It only runs other loops, which are listed by themselves.
    std::optional<double> Saves; ///< Seconds, once Reason is removed by hand.
  };
  struct Scope {
    Location Where;
    unsigned EndLine = 0;
    std::vector<std::string> Clauses; ///< "map(to: a[0:n])".
    std::vector<Remark> Updates;      ///< "copy 'error' back for the convergence test".
  };

  std::string Root; ///< The function it starts from.
  Location Where;
  std::string Device;
  /// Of all that could be priced. Nothing while the program's main work has no price.
  std::optional<double> TimeNow, TimeAfter;
  double MovedTimeNow = 0, MovedTimeAfter = 0; ///< The offloaded part, with its copies.
  double TransferTime = 0;                     ///< Within both times after.
  Figure BytesIn, BytesOut;                    ///< With reuse.
  Figure BytesWithoutReuse;                    ///< If each launch made its own copies.
  Figure Launches;
  std::vector<Move> Moves;
  std::vector<Scope> Scopes;
  std::vector<Stay> Stays;
  unsigned PricedLoops = 0;
  std::vector<Remark> Unpriced; ///< Each loop or call that the times leave out, and why.
  std::string Toolchain;
  /// The program's time if the loops that move ran on all the host's cores instead.
  std::optional<double> TimeOnAllCores;
  std::optional<double> TimePotential; ///< Once the obstacles of Stays are removed by hand.
  std::optional<Range> NowRange, AfterRange;
  std::vector<Remark> Guesses; ///< That the times rest on.
};

/// One place where offloaded code uses its device. A review compares these, since they need no
/// sizes.
struct DeviceOperation {
  /// "kernel", "copy in", "copy out", "allocation" or "wait". Or a use that may come too soon:
  /// "stale read" for want of a copy, "unordered use" for want of a wait.
  std::string Kind;
  Location Where;
  std::string Subject;   ///< The array, or the kernel's name.
  unsigned Loops = 0;    ///< The host loops around it, in its function and the callers.
  unsigned Calls = 0;    ///< The call paths that reach it.
  bool Followed = true;  ///< All that happens to its data was understood.
  bool ByClause = false; ///< If it is dropped, the stale reads tell whether it was needed.
  // Of a kernel.
  std::string Digest;                   ///< Changes with its code.
  unsigned ParallelLoops = 0;           ///< That are spread over threads.
  unsigned GroupSize = 0;               ///< 0 unless it is prescribed and known.
  unsigned Contiguous = 0, Strided = 0; ///< Accesses, by how far apart neighbouring threads are.
};

struct FailedFile {
  llvm::StringRef File; ///< Interned.
  std::string Message;
  /// If the rest of the file was analysed, how many statements its errors left unknown.
  std::optional<unsigned> UnknownStatements;
};

/// A cause of unknown figures.
struct UnknownReason {
  std::string Text;
  unsigned Regions = 0;
  Location Example;
};

/// A size that the trips of a program's loops need, and that has no value.
struct MissingSize {
  std::string Name; ///< As --param takes it.
  Location Where;   ///< Where the program reads or computes it.
  Location Unlocks; ///< The heaviest of its loops.
  unsigned Loops = 0;
  double Work = 0; ///< A rough count of the operations in them, which only serves to rank.
};

struct Source {
  llvm::StringRef File; ///< Interned.
  std::string Text;
};

struct Result {
  std::string ToolVersion;
  /// Where the folder that paths start from lies in its repository; empty at the top.
  std::string Directory;
  unsigned FilesAnalysed = 0;

  std::vector<Machine> Devices; ///< Verdicts are for the first.
  Machine Host;
  std::string Baseline; ///< The device that existing kernels are compared with.
  std::string Sweep;    ///< The size whose curves the user asked to see.

  std::vector<Plan> Plans; ///< One for each program.
  std::vector<Region> Regions;
  std::vector<Function> Functions;
  std::vector<Finding> Findings;
  std::vector<DeviceOperation> Operations;
  std::vector<MissingSize> MissingSizes; ///< The one that unlocks most comes first.

  std::vector<std::string> StandInHeaders; ///< The libraries read through our own headers: "SYCL".
  std::vector<Remark> Notes;
  std::vector<FailedFile> FailedFiles;
  std::vector<UnknownReason> UnknownReasons; ///< Commonest first; finish() counts them.
  std::vector<Source> Sources;               ///< detach() reads them.
};

} // namespace offload::result
