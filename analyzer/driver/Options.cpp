#include "analyzer/driver/Options.h"

#include "analyzer/driver/Messages.h"
#include "analyzer/driver/OptionTable.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

namespace offload::driver {

namespace {

using Words = llvm::ArrayRef<llvm::StringRef>;

struct Spelling {
  const OptionInfo *Option = nullptr;
  std::optional<llvm::StringRef> Value; ///< If it is part of the word: --param=n=4, -j4.
};

Spelling lookUp(llvm::StringRef Word) {
  for (const OptionInfo *Option : allOptions()) {
    if (Word == Option->Name || Word == Option->Short)
      return {Option, std::nullopt};
    if (Word.split('=').first == Option->Name)
      return {Option, Word.split('=').second};
    if (!Option->Short.empty() && !Option->Value.empty() && Word.starts_with(Option->Short)) {
      llvm::StringRef Value = Word.drop_front(Option->Short.size());
      Value.consume_front("=");
      // Not -param or -output, which are slips for long options.
      const auto IsMeant = [&](const OptionInfo *Long) { return Long->Name.drop_front() == Word; };
      if (llvm::none_of(allOptions(), IsMeant))
        return {Option, Value};
    }
  }
  return {};
}

llvm::Error unknownOption(llvm::StringRef Word) {
  std::vector<llvm::StringRef> Names;
  for (const OptionInfo *Option : allOptions())
    Names.push_back(Option->Name);
  const std::string Name = Word.split('=').first.str();
  const bool IsOurs = Word.starts_with("--") || llvm::is_contained(Names, "-" + Name);
  const std::string Hint = IsOurs ? didYouMean(Name, Names) : "; compiler flags go after '--'";
  return llvm::createStringError("unknown option '" + Word + "'" +
                                 (Hint.empty() ? "; see --help" : Hint));
}

llvm::Error misplacedOption(const OptionInfo &Option) {
  std::vector<std::string> Homes;
  for (const SubcommandInfo &Action : subcommands())
    if (Option.isFor(Action.Kind))
      Homes.push_back(Action.Name.empty() ? "the main analysis" : ("'" + Action.Name + "'").str());
  return llvm::createStringError(Option.Name + " is only for " + llvm::join(Homes, ", "));
}

/// Whether \p Next is the optional value of the option before it, and not a file or folder to read.
bool isOptionalValue(llvm::StringRef Next) {
  return !Next.starts_with("-") && !llvm::sys::fs::exists(Next);
}

/// Stores a value in whichever kind of member an option names.
struct Store {
  Options &Asked;
  llvm::StringRef Text;

  llvm::Error operator()(OptionInfo::Reader Read) const { return Read(Asked, Text); }
  llvm::Error operator()(unsigned Options::*Member) const {
    if (Text.getAsInteger(10, Asked.*Member))
      return llvm::createStringError("expected a whole number that is not negative");
    return llvm::Error::success();
  }
  template <typename Type> llvm::Error operator()(Type Options::*Member) const {
    if constexpr (std::is_same_v<Type, bool>)
      Asked.*Member = true;
    else if constexpr (std::is_same_v<Type, std::vector<std::string>>)
      (Asked.*Member).push_back(Text.str());
    else
      Asked.*Member = Text.str();
    return llvm::Error::success();
  }
};

llvm::Error store(Options &Asked, const OptionInfo &Option, std::string Text) {
  if (const auto Choices = Option.choices(); !Choices.empty()) {
    Text = llvm::StringRef(Text).lower();
    if (!llvm::is_contained(Choices, Text))
      return llvm::createStringError(Option.Name + " cannot be '" + Text + "'" +
                                     suggestOrList(Text, Choices));
  }
  Asked.Given.emplace_back(Option.Name, Text);
  if (llvm::Error Failure = std::visit(Store{Asked, Text}, Option.Target))
    return llvm::createStringError(Option.Name + " '" + Text +
                                   "': " + llvm::toString(std::move(Failure)));
  return llvm::Error::success();
}

llvm::Error readOption(Options &Asked, llvm::StringRef Word, Words &Rest) {
  auto [Option, Value] = lookUp(Word);
  if (!Option)
    return unknownOption(Word);
  if (!Option->isFor(Asked.Action))
    return misplacedOption(*Option);
  if (Option->Value.empty()) {
    if (Value)
      return llvm::createStringError(Option->Name + " takes no value");
    return store(Asked, *Option, "");
  }
  const bool Optional = Option->Value.ends_with("]");
  if (!Value && !Rest.empty() && Rest.front() != "--" &&
      (!Optional || isOptionalValue(Rest.front())))
    Value = Rest.consume_front();
  const bool MayBeEmpty =
      std::holds_alternative<std::optional<std::string> Options::*>(Option->Target);
  if (!Optional && (!Value || (Value->empty() && !MayBeEmpty)))
    return llvm::createStringError(Word + " needs a value: " + Option->Value);
  return store(Asked, *Option, Value.value_or("").str());
}

Subcommand readSubcommand(Words &Rest) {
  for (const SubcommandInfo &Action : subcommands().drop_front())
    if (!Rest.empty() && Rest.front() == Action.Name) {
      Rest = Rest.drop_front();
      return Action.Kind;
    }
  return Subcommand::Analyze;
}

} // namespace

llvm::Expected<Options> parseOptions(llvm::ArrayRef<llvm::StringRef> Words) {
  Options Asked;
  Asked.Action = readSubcommand(Words);
  while (!Words.empty()) {
    const llvm::StringRef Word = Words.consume_front();
    if (Word == "--") {
      Asked.CompilerFlags.emplace(Words.begin(), Words.end());
      break;
    }
    if (!Word.starts_with("-") || Word == "-")
      Asked.Operands.push_back(Word.str());
    else if (llvm::Error Failure = readOption(Asked, Word, Words))
      return Failure;
  }
  return Asked;
}

} // namespace offload::driver
