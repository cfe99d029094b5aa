//===- Plot.cpp - An inline SVG chart with two logarithmic axes -----------===//

#include "analyzer/report/html/Plot.h"

#include "analyzer/report/html/HtmlPage.h"

namespace offload::report::html {

// In the units of the view box. Text is measured by an average character.
constexpr double Width = 560, Height = 330, Left = 92, Right = 540, Top = 12, Bottom = 284;
constexpr double CharacterWidth = 6.6, LineHeight = 14;
constexpr int MaxTicks = 7;

bool Point::plottable() const {
  const auto Fits = [](double Value) { return Value > 1e-100 && Value < 1e100; };
  return Fits(X) && Fits(Y);
}

Plot::Plot(llvm::raw_ostream &OS, llvm::StringRef Description, llvm::ArrayRef<Point> Extent,
           const Axis &Across, const Axis &Up)
    : OS(OS), Low{INFINITY, INFINITY}, High{-INFINITY, -INFINITY} {
  for (double Point::*Along : {&Point::X, &Point::Y}) {
    for (const Point &At : llvm::make_filter_range(Extent, std::mem_fn(&Point::plottable))) {
      Low.*Along = std::min(Low.*Along, std::floor(std::log10(At.*Along)));
      High.*Along = std::max(High.*Along, std::ceil(std::log10(At.*Along)));
    }
    Low.*Along = std::isfinite(Low.*Along) ? Low.*Along : 0;
    High.*Along = std::max(High.*Along, Low.*Along + 1);
  }
  OS << llvm::formatv(
      R"(<svg class="plot" viewBox="0 0 {0:F0} {1:F0}" role="img" aria-label="{2}">)", Width,
      Height, escape(Description));
  grid(Across, Up);
}

Plot::~Plot() { OS << "</svg>\n"; }

Point Plot::least() const { return {std::pow(10, Low.X), std::pow(10, Low.Y)}; }
Point Plot::most() const { return {std::pow(10, High.X), std::pow(10, High.Y)}; }

Point Plot::pixel(Point At) const {
  return {std::lerp(Left, Right, (std::log10(At.X) - Low.X) / (High.X - Low.X)),
          std::lerp(Bottom, Top, (std::log10(At.Y) - Low.Y) / (High.Y - Low.Y))};
}

void Plot::grid(const Axis &Across, const Axis &Up) {
  const auto Ticks = [](double From, double To) {
    std::vector<double> Values;
    const int Step = 1 + static_cast<int>(To - From) / MaxTicks;
    for (int Power = static_cast<int>(From); Power <= To; ++Power)
      if (Power % Step == 0)
        Values.push_back(std::pow(10, Power));
    return Values;
  };
  for (const double X : Ticks(Low.X, High.X)) {
    line({{X, least().Y}, {X, most().Y}}, "grid");
    OS << llvm::formatv(R"(<text class="tick middle" x="{0:F0}" y="{1:F0}">{2}</text>)",
                        pixel({X, 1}).X, Bottom + 16, Across.Label(X));
  }
  for (const double Y : Ticks(Low.Y, High.Y)) {
    line({{least().X, Y}, {most().X, Y}}, "grid");
    OS << llvm::formatv(R"(<text class="tick end" x="{0:F0}" y="{1:F0}">{2}</text>)", Left - 6,
                        pixel({1, Y}).Y + 4, Up.Label(Y));
  }
  OS << llvm::formatv(R"(<text class="middle" x="{0:F0}" y="{1:F0}">{2}</text>)",
                      (Left + Right) / 2, Height - 8, escape(Across.Title));
  OS << llvm::formatv(
      R"x(<text class="middle" transform="translate(14 {0:F0}) rotate(-90)">{1}</text>)x",
      (Top + Bottom) / 2, escape(Up.Title));
}

void Plot::line(llvm::ArrayRef<Point> Points, llvm::StringRef Class) {
  OS << "<polyline class=\"" << Class << "\" points=\"";
  for (const Point &At : Points)
    if (At.plottable())
      OS << llvm::formatv("{0:F1},{1:F1} ", pixel(At).X, pixel(At).Y);
  OS << "\"/>";
}

void Plot::dot(Point At, llvm::StringRef Attributes, llvm::StringRef Tip) {
  if (At.plottable())
    OS << llvm::formatv(R"(<circle cx="{0:F1}" cy="{1:F1}" r="5" {2}><title>{3}</title></circle>)",
                        pixel(At).X, pixel(At).Y, Attributes, escape(Tip));
}

bool Plot::label(Point At, llvm::StringRef Text, llvm::StringRef Class) {
  if (!At.plottable())
    return false;
  const auto [X, Y] = pixel(At);
  const double Length = CharacterWidth * static_cast<double>(Text.size());
  for (const Box &Try : {Box{X + 8, Y + 4, Length}, Box{X - 8 - Length, Y - 18, Length},
                         Box{X + 8, Y - 18, Length}, Box{X - 8 - Length, Y + 4, Length}}) {
    const auto Covers = [&](const Box &Other) {
      return std::abs(Other.Top - Try.Top) < LineHeight && Other.Left < Try.Left + Try.Width &&
             Try.Left < Other.Left + Other.Width;
    };
    if (Try.Left < Left || Try.Left + Length > Width || Try.Top < 0 ||
        Try.Top + LineHeight > Bottom || llvm::any_of(Labels, Covers))
      continue;
    Labels.push_back(Try);
    OS << llvm::formatv(R"(<text class="label {3}" x="{0:F0}" y="{1:F0}">{2}</text>)", Try.Left,
                        Try.Top + LineHeight - 3, escape(Text), Class);
    return true;
  }
  return false;
}

} // namespace offload::report::html
