#include "analyzer/driver/Variants.h"

#include "analyzer/driver/Messages.h"
#include "analyzer/driver/Pipeline.h"
#include "analyzer/report/Outline.h"

namespace offload::driver {
namespace {

using result::Region;
using result::Result;

/// Without --sweep, other sizes are analysed while their regions, on all devices, number no more
/// than this. So a large program's page takes no longer than its text.
constexpr size_t MostExtraRegions = 600;
/// Of a program whose size was given, and whose analysis may therefore be long.
constexpr size_t MostExtraRuns = 6;
/// Numbers that are tried, to find one that sets the size of the data.
constexpr size_t MostProbes = 3;
/// Larger values are more likely to be seeds or limits than sizes.
constexpr int64_t LargestSize = int64_t{1} << 40;

/// A number that the user can set.
struct Knob {
  std::vector<evaluate::Param> Params; ///< All get the value. None for a word of the arguments.
  size_t Word = 0;
  std::string BeforeDigits;     ///< Of that word, such as "--nx=".
  std::optional<int64_t> Given; ///< Its value in the run that was asked for.
};

std::string shellWord(const std::string &Word) {
  const auto IsPlain = [](char C) { return llvm::isAlnum(C) || llvm::is_contained("_.:=", C); };
  return llvm::all_of(Word, IsPlain) ? Word : "'" + Word + "'";
}

/// Gives \p Varied the value \p Value in \p Config, and returns the options that would.
std::string turn(const Knob &Varied, int64_t Value, Settings &Config) {
  std::vector<std::string> Words;
  for (evaluate::Param Given : Varied.Params) {
    Given.Value = Integer(Value);
    Given.Origin = {{}, "is given by --param"};
    Config.Inputs.Params = mergeParams(std::move(Config.Inputs.Params), Given);
    llvm::append_values(Words, "--param",
                        shellWord((Given.Function.empty() ? "" : Given.Function + ":") +
                                  Given.Name + "=" + std::to_string(Value)));
  }
  if (Varied.Params.empty()) {
    (*Config.Inputs.Argv)[Varied.Word] = Varied.BeforeDigits + std::to_string(Value);
    Words = {"--argv", shellWord(llvm::join(*Config.Inputs.Argv, " "))};
  }
  const std::string Options = llvm::join(Words, " ");
  Config.Fingerprint += '\0' + Options;
  return Options;
}

Knob knobFor(llvm::StringRef Names) {
  Knob Made;
  for (const llvm::StringRef Name : llvm::split(Names, " = "))
    llvm::erase(Made.Params.emplace_back(evaluate::Param{.Name = Name.str()}).Name, ' ');
  return Made;
}

/// The whole numbers among the parameters and the program's arguments, the largest first.
std::vector<Knob> givenNumbers(const evaluate::Inputs &Given) {
  std::vector<Knob> Found;
  for (const evaluate::Param &Size : Given.Params)
    if (!Size.Real)
      Found.push_back({.Params = {Size}, .Given = toInt64(Size.Value)});
  const std::vector<std::string> Words = Given.Argv.value_or(std::vector<std::string>());
  for (const auto &[Index, Word] : llvm::enumerate(Words)) {
    const size_t Start = Word.rfind('=') + 1;
    if (int64_t Value = 0; !llvm::StringRef(Word).drop_front(Start).getAsInteger(10, Value))
      Found.push_back({.Word = Index, .BeforeDigits = Word.substr(0, Start), .Given = Value});
  }
  std::erase_if(Found,
                [](const Knob &Number) { return Number.Given < 4 || Number.Given > LargestSize; });
  std::ranges::stable_sort(Found, std::greater(), &Knob::Given);
  return Found;
}

/// The sizes at which some region's curve over \p Name has a point.
std::set<int64_t> pointsOfCurves(const Result &R, llvm::StringRef Name) {
  std::set<int64_t> Sizes;
  for (const Region &Item : R.Regions)
    if (Item.MainSize == Name && !Item.Estimates.empty())
      for (const result::CurvePoint &At : Item.Estimates.front().Curve)
        Sizes.insert(std::llround(At.Size));
  return Sizes;
}

/// The size of the best region, if giving it would leave no region's size open.
std::string onlyOpenSize(const Result &R) {
  const report::Outline Ranked(R);
  if (Ranked.all().empty() || unboundSizes(*Ranked.all().front().Region).empty())
    return "";
  const std::string &Main = Ranked.all().front().Region->MainSize;
  for (const Region &Item : R.Regions)
    for (const std::string &Name : unboundSizes(Item))
      if (!llvm::is_contained(llvm::split(Main, " = "), Name))
        return "";
  return Main;
}

double bytesOfRegions(const Result &R) {
  double Sum = 0;
  for (const Region &Item : R.Regions)
    for (const result::Figure *Bytes : {&Item.BytesIn, &Item.BytesOut})
      Sum += Bytes->Value ? toDouble(*Bytes->Value) : 0;
  return Sum;
}

/// How many whole programs have a time. It falls if a program refuses its arguments.
size_t timedPrograms(const Result &R) {
  const auto HasTotal = [](const result::Function &Call) {
    return !Call.Estimates.empty() && Call.Estimates.front().Total > 0;
  };
  return llvm::count_if(R.Plans, [](const result::Plan &Whole) { return Whole.TimeNow > 0; }) +
         llvm::count_if(R.Functions, HasTotal);
}

class Explorer {
public:
  Explorer(const Project &Opened, llvm::ArrayRef<Summary> Summaries, const Result &Asked)
      : Opened(Opened), Summaries(Summaries), Asked(Asked),
        MostSizes(MostExtraRegions /
                  std::max<size_t>(Asked.Regions.size() * Asked.Devices.size(), 1)) {}

  void addSizes() {
    if (!Asked.Sweep.empty()) {
      addEach(knobFor(Asked.Sweep), pointsOfCurves(Asked, Asked.Sweep));
    } else if (const std::string Open = onlyOpenSize(Asked); !Open.empty()) {
      std::set<int64_t> Sizes;
      for (const int64_t Size : pointsOfCurves(Asked, Open))
        if (Size >= 100 && std::to_string(Size).starts_with('1') && Sizes.size() < MostSizes)
          Sizes.insert(Size);
      addEach(knobFor(Open), Sizes);
    } else if (MostSizes = std::min(MostSizes, MostExtraRuns / Asked.Devices.size());
               MostSizes >= 2) {
      const std::vector<Knob> Numbers = givenNumbers(Opened.Config.Inputs);
      for (const Knob &Number : llvm::ArrayRef(Numbers).take_front(MostProbes))
        if (addAround(Number))
          break;
    }
  }

  llvm::Expected<result::Variants> finish() && {
    result::Variants All;
    for (auto &[Value, Run] : BySize) {
      All.Sizes.push_back(Run.Options);
      if (Run.Report)
        All.Runs.push_back({Run.Options, std::nullopt, *Run.Report});
      else
        All.AskedSize = Run.Options;
      if (llvm::Error Failure = addDevices(Run, All))
        return Failure;
    }
    if (BySize.empty())
      if (llvm::Error Failure = addDevices({Opened.Config}, All))
        return Failure;
    return All;
  }

private:
  struct SizedRun {
    Settings Config;
    std::string Options;
    std::optional<Result> Report; ///< Nothing for the run that was asked for.
  };

  llvm::Expected<Outcome> analyze(const Settings &Config, const llvm::Twine &Which) const {
    Project Changed = Opened;
    Changed.Config = Config;
    printProgress("analysing again for " + Which);
    auto Done = analyzeSummaries(Changed, Summaries);
    printProgress("");
    return Done;
  }

  /// Nothing if the program does not follow: the run fails, loses a time or changes no data.
  std::optional<SizedRun> runAt(const Knob &Varied, int64_t Value) const {
    SizedRun Run{Opened.Config};
    Run.Options = turn(Varied, Value, Run.Config);
    std::optional<Outcome> Done = llvm::expectedToOptional(analyze(Run.Config, Run.Options));
    if (!Done || timedPrograms(Done->Report) < timedPrograms(Asked) ||
        bytesOfRegions(Done->Report) == bytesOfRegions(Asked))
      return std::nullopt;
    Run.Report = std::move(Done->Report);
    return Run;
  }

  void addEach(const Knob &Varied, const std::set<int64_t> &Values) {
    for (const int64_t Value : Values)
      if (std::optional<SizedRun> Run = runAt(Varied, Value))
        BySize.emplace(Value, std::move(*Run));
    if (!BySize.empty())
      BySize.emplace(0, SizedRun{Opened.Config, "as given"});
  }

  /// Doubles and halves \p Number, which keeps a power of two one. False if it sets no size.
  bool addAround(const Knob &Number) {
    const int64_t Given = *Number.Given;
    const std::array Values{Given * 2, Given / 2, Given * 4, Given / 4};
    for (const int64_t Value : llvm::ArrayRef(Values).take_front(MostSizes)) {
      if (std::optional<SizedRun> Run = Value > 1 ? runAt(Number, Value) : std::nullopt)
        BySize.emplace(Value, std::move(*Run));
      if (BySize.empty())
        return false;
    }
    Settings Unused = Opened.Config;
    BySize.emplace(Given, SizedRun{Opened.Config, turn(Number, Given, Unused)});
    return true;
  }

  llvm::Error addDevices(const SizedRun &Run, result::Variants &Into) const {
    const Result &Together = Run.Report ? *Run.Report : Asked;
    for (unsigned Device = 0; Device < Together.Devices.size(); ++Device) {
      if (speaksFor(Together, Device))
        continue;
      Settings Config = Run.Config;
      Config.Devices = {Run.Config.Devices[Device]};
      Config.Fingerprint += '\0' + ("only --device=" + Config.Devices.front());
      auto Done = analyze(Config, Together.Devices[Device].Name);
      if (!Done)
        return Done.takeError();
      Into.Runs.push_back({Run.Options, Device, std::move(Done->Report)});
    }
    return llvm::Error::success();
  }

  const Project &Opened;
  llvm::ArrayRef<Summary> Summaries;
  const Result &Asked;
  size_t MostSizes;
  std::map<int64_t, SizedRun> BySize;
};

} // namespace

llvm::Expected<result::Variants> analyzeVariants(const Project &Opened,
                                                 llvm::ArrayRef<Summary> Summaries,
                                                 const Result &Asked, bool WithSizes) {
  Explorer Runs(Opened, Summaries, Asked);
  if (WithSizes && !Asked.Devices.empty())
    Runs.addSizes();
  return std::move(Runs).finish();
}

} // namespace offload::driver
