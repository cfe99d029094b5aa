//===- FigureData.cpp - What the page's controls switch between -----------===//
//
// The script computes and formats nothing. It gets each row's cells as text,
// with numbers to sort by, for every device and every step of the slider:
//
//   {"sizes":   [{"name": "n", "steps": ["n = 1,000", ...], "analysed": 3}],
//    "regions": [{"size": "n", "devices": [{"row": ROW, "steps": {"0": ROW}}]}]}
//   ROW = [seven texts, the verdict's class, seven sort keys]
//
//===----------------------------------------------------------------------===//

#include "analyzer/report/Tables.h"
#include "analyzer/report/Wording.h"
#include "analyzer/report/html/Parts.h"

namespace offload::report::html {
namespace {

using namespace result;

/// About 1.5 MB. Regions further down the ranking do not follow the slider.
constexpr size_t MaxCurveRows = 12000;

/// The steps of the slider for one size. One of them stands for the figures as analysed.
struct Slider {
  std::vector<double> Steps;    ///< Rising.
  std::vector<double> Analysed; ///< The values that its regions have, the best region's first.

  size_t analysedStep() const { return Analysed.empty() ? 0 : stepsBelow(Analysed.front()); }
  size_t stepOf(double Size) const {
    return stepsBelow(Size) + (stepsBelow(Size) >= analysedStep() ? 1 : 0);
  }
  size_t stepsBelow(double Size) const { return llvm::lower_bound(Steps, Size) - Steps.begin(); }
};

std::optional<double> mainValue(const Region &R) {
  for (const Size &Item : R.Sizes)
    if (Item.Name == llvm::StringRef(R.MainSize).split(" = ").first && Item.Value)
      return toDouble(*Item.Value);
  return std::nullopt;
}

/// Short, and in the same order as the values, which are not negative.
llvm::json::Value sortKey(double Value) {
  return std::isfinite(Value)
             ? llvm::json::Value(std::lround(1000 * std::log(std::max(Value, 1e-20))))
             : nullptr;
}

class DataWriter {
public:
  DataWriter(const Report &Whole, llvm::raw_ostream &OS) : Whole(Whole), Out(OS) {
    size_t Rows = 0;
    for (const Entry &E : Whole.regions().all())
      for (const Estimate &On : E.Region->Estimates) {
        if (On.Curve.empty() || (Rows >= MaxCurveRows && !Sliding.contains(E.Region)))
          continue;
        Rows += On.Curve.size();
        Sliding.insert(E.Region);
        Slider &Control = Sliders[E.Region->MainSize];
        if (const std::optional<double> Value = mainValue(*E.Region))
          Control.Analysed.push_back(*Value);
        for (const CurvePoint &At : On.Curve)
          if (!llvm::binary_search(Control.Steps, At.Size))
            Control.Steps.insert(llvm::lower_bound(Control.Steps, At.Size), At.Size);
      }
  }

  void write() {
    Out.object([&] {
      Out.attributeArray("sizes", [&] {
        for (const auto &[Name, Control] : Sliders)
          slider(printable(Name), Control);
      });
      Out.attributeArray("regions", [&] {
        for (const Entry &E : Whole.regions().all())
          region(*E.Region);
      });
    });
  }

private:
  void slider(const std::string &Name, const Slider &Control) {
    std::vector<std::string> Steps;
    for (const double Size : Control.Steps)
      Steps.push_back(Name + " = " + count(Size));
    const bool Shared = !Control.Analysed.empty() && llvm::all_equal(Control.Analysed);
    Steps.insert(Steps.begin() + static_cast<ptrdiff_t>(Control.analysedStep()),
                 Name + (Shared ? " = " + count(Control.Analysed.front()) + "," : "") +
                     " as analysed");
    Out.value(
        llvm::json::Object{{"name", Name}, {"steps", Steps}, {"analysed", Control.analysedStep()}});
  }

  void region(const Region &R) {
    Out.object([&] {
      if (Sliding.contains(&R))
        Out.attribute("size", printable(R.MainSize));
      Out.attributeArray("devices", [&] {
        for (const Outline &Regions : Whole.ByDevice)
          Out.object([&] { device(Regions.of(R)); });
      });
    });
  }

  void device(const Entry &E) {
    Out.attributeArray("row", [&] { row(E, E.On); });
    if (!E.On || !Sliding.contains(E.Region))
      return;
    Out.attributeObject("steps", [&] {
      for (const CurvePoint &At : E.On->Curve)
        Out.attributeArray(std::to_string(Sliders[E.Region->MainSize].stepOf(At.Size)),
                           [&] { row(*E.Region, At); });
    });
  }

  void row(const Region &R, const CurvePoint &At) {
    const auto Resized = [](const Figure &F, double Bytes) {
      const llvm::APInt Whole =
          llvm::APIntOps::RoundDoubleToAPInt(std::clamp(Bytes, 0.0, 1e37), 128);
      return Figure(Integer(Whole), "0", F.Exactness);
    };
    const Region There{.Offloaded = R.Offloaded,
                       .BytesIn = Resized(R.BytesIn, At.BytesIn),
                       .BytesOut = Resized(R.BytesOut, At.BytesOut),
                       .Parallel = R.Parallel,
                       .Blockers = R.Blockers};
    const Estimate On{.Time = At.Time};
    row(Entry{.Region = &There}, &On);
  }

  void row(const Entry &E, const Estimate *On) {
    const std::vector<Phrase> Cells = figureCells(E, On);
    for (const Phrase &Cell : Cells)
      Out.value(printable(Cell.Text));
    Out.value(classOf(Cells.back().Style));
    const auto Bytes = [](const Figure &F) { return F.Value ? toDouble(*F.Value) : NAN; };
    const Times T = On && On->Time ? *On->Time : Times();
    const double Owner = Bytes(E.Region->BytesIn), Back = Bytes(E.Region->BytesOut);
    const std::array<double, 7> Keys = {Owner,
                                        Back,
                                        Owner + Back,
                                        T.Total,
                                        T.Host,
                                        T.speedup(),
                                        1 / (1 + static_cast<double>(verdictOf(*E.Region, On)))};
    for (const auto &[Key, Cell] : llvm::zip(Keys, Cells))
      Out.value(Cell.Text.empty() ? nullptr : sortKey(Key));
  }

  const Report &Whole;
  llvm::json::OStream Out;
  llvm::MapVector<llvm::StringRef, Slider> Sliders; ///< The best region's size first.
  llvm::DenseSet<const Region *> Sliding;
};

} // namespace

void writeFigureData(const Report &Whole, llvm::raw_ostream &OS) {
  std::string Json;
  llvm::raw_string_ostream Buffer(Json);
  DataWriter(Whole, Buffer).write();
  // Within a script element only "<" can end it, and in JSON that only occurs in strings.
  llvm::interleave(llvm::split(Json, '<'), OS, "\\u003c");
}

} // namespace offload::report::html
