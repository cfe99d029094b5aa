#include "analyzer/driver/Help.h"

#include "analyzer/driver/Installation.h"
#include "analyzer/driver/OptionTable.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace offload::driver {

namespace {

constexpr unsigned HelpColumn = 26;
constexpr unsigned LineWidth = 80;

constexpr llvm::StringLiteral ExitStatuses =
    "0 when the analysis ran, with or without findings; 1 when a --fail-on condition holds; "
    "2 for wrong usage, or input that could not be analysed.";

std::string spell(const OptionInfo &Option) {
  return (Option.Short + (Option.Short.empty() ? "" : ", ") + Option.Name +
          (Option.Value.empty() ? "" : " ") + Option.Value)
      .str();
}

std::string usage(const SubcommandInfo &Action) {
  return ("offload-estimate " + Action.Name + (Action.Name.empty() ? "" : " ") + Action.Usage)
      .str();
}

/// \p Text is wrapped in the help column, and starts a line below a \p Term that reaches into it.
void printRow(llvm::StringRef Term, llvm::StringRef Text, llvm::raw_ostream &Out) {
  constexpr size_t Gap = 2;
  constexpr size_t Margin = HelpColumn - 1; // Each word brings a space of its own.
  Out.indent(Gap) << Term;
  const bool Fits = Gap + Term.size() + Gap <= HelpColumn;
  if (Fits)
    Out.indent(Margin - Gap - Term.size());
  size_t Column = Fits ? Margin : LineWidth;
  for (const llvm::StringRef Word : llvm::split(Text, ' ')) {
    if (Column + 1 + Word.size() > LineWidth) {
      (Out << '\n').indent(Margin);
      Column = Margin;
    }
    Out << ' ' << Word;
    Column += 1 + Word.size();
  }
  Out << '\n';
}

std::string forRoff(llvm::StringRef Text) { return llvm::join(llvm::split(Text, '-'), "\\-"); }

std::string optionNames(Subcommand Action) {
  std::vector<llvm::StringRef> Names;
  for (const OptionInfo *Option : allOptions())
    if (Option->isFor(Action))
      Names.push_back(Option->Name);
  return llvm::join(Names, " ");
}

} // namespace

void printHelp(Subcommand Action, llvm::raw_ostream &Out) {
  const SubcommandInfo &Info = subcommands()[static_cast<size_t>(Action)];
  Out << "usage: " << usage(Info) << "\n\n" << Info.Help << '\n';
  if (Action == Subcommand::Analyze) {
    Out << "\nSubcommands, each with its own --help:\n";
    for (const SubcommandInfo &Other : subcommands().drop_front())
      printRow(Other.Name, Other.Help, Out);
  }
  for (const OptionGroup &Group : optionGroups()) {
    auto Members = llvm::make_filter_range(
        Group.Members, [&](const OptionInfo &Option) { return Option.isFor(Action); });
    if (!Members.empty())
      Out << '\n' << Group.Title << ":\n";
    for (const OptionInfo &Option : Members)
      printRow(spell(Option), Option.Help, Out);
  }
  Out << '\n';
  printRow("Exit status", ExitStatuses, Out);
}

void printManPage(llvm::raw_ostream &Out) {
  Out << R"(.TH OFFLOAD-ESTIMATE 1 "" "offload-estimate )" << version() << "\"\n"
      << ".SH NAME\noffload-estimate \\- estimate GPU offloading from C and C++ source\n"
      << ".SH SYNOPSIS\n";
  for (const SubcommandInfo &Action : subcommands())
    Out << ".TP\n\\fB" << forRoff(usage(Action)) << "\\fR\n" << forRoff(Action.Help) << '\n';
  Out << ".SH OPTIONS\n";
  for (const OptionGroup &Group : optionGroups()) {
    Out << ".SS " << Group.Title << '\n';
    for (const OptionInfo &Option : Group.Members)
      Out << ".TP\n\\fB" << forRoff(spell(Option)) << "\\fR\n" << forRoff(Option.Help) << '\n';
  }
  Out << ".SH EXIT STATUS\n"
      << forRoff(ExitStatuses) << "\n.SH FILES\n.TP\n.I .offload\\-estimate.yaml\n"
      << "A project's settings, looked for in the folder of the sources and above it.\n"
      << ".SH SEE ALSO\nThe manual in share/doc/offload\\-estimate.\n";
}

void printBashCompletion(llvm::raw_ostream &Out) {
  Out << "# shellcheck shell=bash\n"
         "_offload_estimate() {\n"
         "  local current=$2 previous=$3 words=\n"
         "  case $previous in\n"
         "    --device | --baseline | --host | devices)\n"
         "      words=$(\"$1\" devices 2>/dev/null | awk '/^[a-z0-9]/ { print $1 }') ;;\n";
  for (const OptionInfo *Option : allOptions())
    if (!Option->choices().empty())
      Out << llvm::formatv("    {0}) words='{1}' ;;\n", Option->Name,
                           llvm::join(Option->choices(), " "));
  Out << "  esac\n"
         "  if [[ $current == -* ]]; then\n"
         "    case ${COMP_WORDS[1]} in\n";
  std::vector<llvm::StringRef> Names;
  for (const SubcommandInfo &Action : llvm::reverse(subcommands())) {
    Out << llvm::formatv("      {0}) words='{1}' ;;\n", Action.Name.empty() ? "*" : Action.Name,
                         optionNames(Action.Kind));
    Names.push_back(Action.Name);
  }
  Out << "    esac\n"
         "  elif ((COMP_CWORD == 1)) && [[ -n $current ]]; then\n"
      << "    words='" << llvm::join(Names, " ") << "'\n"
      << "  fi\n"
         "  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\")\n"
         "}\n"
         "complete -o default -F _offload_estimate offload-estimate\n";
}

} // namespace offload::driver
