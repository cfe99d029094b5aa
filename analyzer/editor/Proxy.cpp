#include "analyzer/editor/Proxy.h"
#include "analyzer/editor/Commands.h"

namespace offload::editor {

using llvm::json::Array;
using llvm::json::Object;
using llvm::json::Value;

namespace {

/// Begins the id of each request of our own, whose reply clangd must not see.
constexpr llvm::StringLiteral OwnId = "offload-estimate/";

std::string idOf(const Object &Message) {
  return Message.get("id") ? llvm::formatv("{0}", *Message.get("id")).str() : "";
}

auto point(const Object &Position) {
  return std::pair(Position.getInteger("line"), Position.getInteger("character"));
}

/// Those of the annotations \p Kind whose position or range meets the one in \p Asked.
std::vector<const Object *> meeting(const Document &Document, llvm::StringRef Kind,
                                    const Object &Asked) {
  auto Ends = [](const Object &O) {
    if (const Object *Position = O.getObject("position"))
      return std::pair(point(*Position), point(*Position));
    return std::pair(point(dig(O, {"range", "start"})), point(dig(O, {"range", "end"})));
  };
  std::vector<const Object *> Found;
  if (const Array *All = Document.Ours.getArray(Kind))
    for (const Value &Value : *All)
      if (const Object *One = Value.getAsObject();
          One && Ends(*One).first <= Ends(Asked).second && Ends(Asked).first <= Ends(*One).second)
        Found.push_back(One);
  return Found;
}

bool appendTo(Object &Reply, Array More) {
  if (More.empty())
    return false;
  if (Array *Own = Reply.getArray("result"))
    More.insert(More.begin(), Own->begin(), Own->end());
  Reply["result"] = std::move(More);
  return true;
}

bool addHints(const Document &Subject, const Object &Asked, Object &Reply) {
  Array More;
  for (const Object *Hint : meeting(Subject, "hints", Asked))
    More.push_back(Object(*Hint));
  // An older clangd has no hints of its own.
  constexpr int64_t MethodNotFound = -32601;
  if (dig(Reply, {"error"}).getInteger("code") == MethodNotFound) {
    Reply["result"] = std::move(More);
    return true;
  }
  return appendTo(Reply, std::move(More));
}

/// Whether \p Kind is among those that the request's context asks for, if it names any.
bool isWanted(llvm::StringRef Kind, const Object &Asked) {
  const Array *Only = dig(Asked, {"context"}).getArray("only");
  return !Only || Only->empty() || llvm::is_contained(*Only, Value(Kind));
}

bool addActions(const Document &Subject, const Object &Asked, const Abilities &Able,
                Object &Reply) {
  Array More;
  for (const Object *Offer : meeting(Subject, "actions", Asked))
    if (const Object &Ours = dig(*Offer, {"action"});
        isWanted(Ours.getString("kind").value_or(""), Asked))
      if (std::optional<Object> Action = Able.action(Ours))
        More.push_back(std::move(*Action));
  return appendTo(Reply, std::move(More));
}

bool addHover(const Document &Subject, const Object &Asked, const Abilities &Able, Object &Reply) {
  const auto Hovers = meeting(Subject, "hovers", Asked);
  if (Hovers.empty())
    return false;
  Object Contents = Able.hover(dig(Reply, {"result", "contents"}),
                               Hovers.front()->getString("text").value_or(""));
  Reply["result"] = Object{{"contents", std::move(Contents)}};
  return true;
}

} // namespace

Proxy::Proxy(Channel &Editor, Channel &Clangd, Documents::Setup Config)
    : Editor(Editor), Clangd(Clangd), BuildPath(Config.BuildPath),
      Open(std::move(Config), Guard, [this](Document &Analysed) {
        publish(Analysed);
        refreshHints();
        RefreshAgain = InNeovim;
      }) {}

void Proxy::ask(llvm::StringRef Method, std::optional<Object> Parameters) {
  Object Message{{"id", OwnId.str() + std::to_string(++Requests)}, {"method", Method}};
  if (Parameters)
    Message["params"] = std::move(*Parameters);
  Editor.send(std::move(Message));
}

void Proxy::refreshHints() {
  if (Able.RefreshesHints)
    ask("workspace/inlayHint/refresh");
}

void Proxy::offload(const Array &Arguments) {
  const Document *Subject =
      Arguments.empty() ? nullptr : Open.find(Arguments.front().getAsString().value_or(""));
  if (!Subject || !Able.AppliesEdits)
    return;
  Open.offload(*Subject, Arguments.back().getAsInteger().value_or(0), [this](Object Answer) {
    if (const Value *Edit = Answer.get("edit"))
      ask("workspace/applyEdit", Object{{"edit", *Edit}});
    constexpr int Information = 3;
    if (const Value *Message = Answer.get("message"))
      Editor.send(Object{{"method", "window/showMessage"},
                         {"params", Object{{"type", Information}, {"message", *Message}}}});
  });
}

void Proxy::checkFiles() {
  const std::scoped_lock Lock(Guard);
  Open.refresh(/*Always=*/false);
}

void Proxy::stop() {
  Guard.lock();
  Open.cancelAll();
}

void Proxy::fromEditor(const std::string &Text) {
  const Object Message = parseObject(Text);
  const llvm::StringRef Method = Message.getString("method").value_or("");
  if (Method.empty() && Message.getString("id").value_or("").starts_with(OwnId))
    return;
  {
    const std::scoped_lock Lock(Guard);
    const Object &Parameters = dig(Message, {"params"});
    if (Parameters.getString("command") == OffloadCommand && Parameters.getArray("arguments") &&
        Message.get("id")) {
      offload(*Parameters.getArray("arguments"));
      return Editor.send(Object{{"id", *Message.get("id")}, {"result", nullptr}});
    }
    if (llvm::is_contained({"initialize", "textDocument/inlayHint", "textDocument/hover",
                            "textDocument/codeAction"},
                           Method))
      Unanswered[idOf(Message)] = {Method.str(), Parameters};
    observe(Method, Parameters);
  }
  if (Method == "textDocument/didOpen")
    if (auto Command = commandForClangd(
            dig(Message, {"params", "textDocument"}).getString("uri").value_or(""), BuildPath))
      Clangd.send(std::move(*Command));
  Clangd.send(Text);
}

void Proxy::observe(llvm::StringRef Method, const Object &Parameters) {
  const Object &Named = dig(Parameters, {"textDocument"});
  const llvm::StringRef Uri = Named.getString("uri").value_or("");
  if (Parameters.get("clientInfo"))
    InNeovim = dig(Parameters, {"clientInfo"}).getString("name") == "Neovim";
  if (Method == "initialize")
    Able = Abilities::declaredIn(dig(Parameters, {"capabilities"}));
  else if (Method == "textDocument/didOpen")
    Open.open(Uri, Named.getString("text").value_or(""), Named.getInteger("version"));
  else if (Method == "textDocument/didSave" || Method == "workspace/didChangeWatchedFiles")
    Open.refresh(/*Always=*/true);
  else if (Document *Subject = Uri.empty() ? nullptr : Open.find(Uri)) {
    if (Method == "textDocument/didClose")
      Open.close(*Subject);
    else if (const Array *Changes = Parameters.getArray("contentChanges"))
      Open.change(*Subject, *Changes, Named.getInteger("version"));
  }
}

void Proxy::fromClangd(const std::string &Text) {
  Object Message = parseObject(Text);
  const std::scoped_lock Lock(Guard);
  const Object &Parameters = dig(Message, {"params"});
  if (Message.getString("method") == "textDocument/publishDiagnostics" &&
      Parameters.getArray("diagnostics")) {
    Document *Subject = Open.find(Parameters.getString("uri").value_or(""));
    if (const auto Version = Parameters.getInteger("version");
        Subject && (!Version || Version == Subject->Version)) {
      Subject->FromClangd = *Parameters.getArray("diagnostics");
      publish(*Subject);
      Open.parsed(*Subject);
      return;
    }
  } else if (const auto Asked = Unanswered.find(idOf(Message));
             !Message.get("method") && Asked != Unanswered.end()) {
    const bool Extended = extend(Asked->second, Message);
    const bool WasForHints = Asked->second.Method == "textDocument/inlayHint";
    Unanswered.erase(Asked);
    if (Extended) {
      Message.erase("error");
      Editor.send(std::move(Message));
      if (WasForHints && std::exchange(RefreshAgain, false))
        refreshHints();
      return;
    }
  }
  Editor.send(Text);
}

void Proxy::publish(const Document &Subject) {
  Array All = Subject.FromClangd;
  if (const Array *Ours = Subject.Ours.getArray("diagnostics"))
    for (const Value &Found : *Ours)
      if (const Object *Said = Found.getAsObject())
        All.push_back(Able.diagnostic(*Said));
  Object Parameters{{"uri", Subject.Shown.Uri}, {"diagnostics", std::move(All)}};
  if (Subject.Version && Able.DiagnosticVersions)
    Parameters["version"] = *Subject.Version;
  Editor.send(
      Object{{"method", "textDocument/publishDiagnostics"}, {"params", std::move(Parameters)}});
}

bool Proxy::extendCapabilities(Object &Reply) {
  Object *Result = Reply.getObject("result"),
         *Offers = Result ? Result->getObject("capabilities") : nullptr;
  if (!Offers)
    return false;
  Open.Encoding = Offers->getString("positionEncoding")
                      .value_or(Result->getString("offsetEncoding").value_or("utf-16"));
  if (Able.Hints)
    Offers->try_emplace("inlayHintProvider", true);
  if (Object *Commands = Offers->getObject("executeCommandProvider");
      Able.AppliesEdits && Commands && Commands->getArray("commands"))
    Commands->getArray("commands")->push_back(OffloadCommand);
  return true;
}

bool Proxy::extend(const Question &Asked, Object &Reply) {
  if (Asked.Method == "initialize")
    return extendCapabilities(Reply);
  const Document *Subject =
      Open.find(dig(Asked.Parameters, {"textDocument"}).getString("uri").value_or(""));
  if (!Subject)
    return false;
  if (Asked.Method == "textDocument/inlayHint")
    return addHints(*Subject, Asked.Parameters, Reply);
  if (Asked.Method == "textDocument/codeAction")
    return addActions(*Subject, Asked.Parameters, Able, Reply);
  return addHover(*Subject, Asked.Parameters, Able, Reply);
}

} // namespace offload::editor
