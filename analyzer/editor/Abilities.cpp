#include "analyzer/editor/Abilities.h"

namespace offload::editor {

using llvm::json::Array;
using llvm::json::Object;
using llvm::json::Value;

const Object &dig(const Object &From, std::initializer_list<llvm::StringRef> Keys) {
  static const Object Empty;
  const Object *Reached = &From;
  for (const llvm::StringRef Key : Keys)
    Reached = Reached->getObject(Key) ? Reached->getObject(Key) : &Empty;
  return *Reached;
}

Abilities Abilities::declaredIn(const Object &Capabilities) {
  const Object &Document = dig(Capabilities, {"textDocument"});
  const Object &Workspace = dig(Capabilities, {"workspace"});
  const Object &Diagnostics = dig(Document, {"publishDiagnostics"});
  const Object &Actions = dig(Document, {"codeAction"});
  const Array *Formats = dig(Document, {"hover"}).getArray("contentFormat");
  return {.Hints = Document.getObject("inlayHint") != nullptr,
          .RefreshesHints = dig(Workspace, {"inlayHint"}).getBoolean("refreshSupport") == true,
          .DiagnosticVersions = Diagnostics.getBoolean("versionSupport") == true,
          .RelatedInformation = Diagnostics.getBoolean("relatedInformation") == true,
          .ActionLiterals = Actions.getObject("codeActionLiteralSupport") != nullptr,
          .PreferredActions = Actions.getBoolean("isPreferredSupport") == true,
          .AppliesEdits = Workspace.getBoolean("applyEdit") == true,
          .MarkdownHovers = Formats && llvm::is_contained(*Formats, Value("markdown"))};
}

Object Abilities::diagnostic(Object Ours) const {
  const Array *Notes = Ours.getArray("relatedInformation");
  if (RelatedInformation || !Notes)
    return Ours;
  std::string Message = Ours.getString("message").value_or("").str();
  for (const Value &Note : *Notes)
    if (const Object *Said = Note.getAsObject())
      Message += "\nnote: " + Said->getString("message").value_or("").str();
  Ours["message"] = std::move(Message);
  Ours.erase("relatedInformation");
  return Ours;
}

std::optional<Object> Abilities::action(Object Ours) const {
  // A command changes the text by asking the editor to apply an edit.
  const Object *Command = Ours.getObject("command");
  if (!AppliesEdits && (Command || !ActionLiterals))
    return std::nullopt;
  if (!ActionLiterals && Command)
    return *Command;
  if (!ActionLiterals)
    return Object{{"title", Ours["title"]},
                  {"command", "clangd.applyFix"},
                  {"arguments", Array{Ours["edit"]}}};
  if (!PreferredActions)
    Ours.erase("isPreferred");
  if (Array *Fixed = Ours.getArray("diagnostics"))
    for (Value &Found : *Fixed)
      if (const Object *Said = Found.getAsObject())
        Found = diagnostic(*Said);
  return Ours;
}

Object Abilities::hover(const Object &Own, llvm::StringRef Text) const {
  const llvm::StringRef Kind =
      Own.getString("kind").value_or(MarkdownHovers ? "markdown" : "plaintext");
  const bool IsMarkdown = Kind == "markdown";
  std::string Said = Own.getString("value").value_or("").str();
  if (!Said.empty())
    Said += IsMarkdown ? "\n\n---\n\n" : "\n\n";
  // Indented, it is code to Markdown whatever characters it holds.
  for (const llvm::StringRef Line : llvm::split(Text.rtrim(), '\n'))
    Said += (IsMarkdown ? "    " : "") + Line.str() + "\n";
  return Object{{"kind", Kind.str()}, {"value", std::move(Said)}};
}

} // namespace offload::editor
