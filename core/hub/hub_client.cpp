#include "core/hub/hub_client.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "core/base/error.hpp"
#include "core/base/strings.hpp"
#include "core/checkpoint/hub_cache.hpp"

namespace permlens {
namespace {

constexpr int most_redirects = 10;
constexpr int most_waits = 3;
constexpr int longest_wait = 60;  // seconds
constexpr const char* official_hub = "https://huggingface.co";

/// The token, and where it is from.
std::pair<std::string, std::string> find_token() {
  if (is_switched_on("HF_HUB_DISABLE_IMPLICIT_TOKEN")) return {};
  for (const char* variable : {"HF_TOKEN", "HUGGING_FACE_HUB_TOKEN"}) {
    if (const auto token = environment({variable})) return {std::string(trimmed(*token)), variable};
  }
  const auto chosen = environment({"HF_TOKEN_PATH"});
  const Path file = chosen ? expanded_path(*chosen) : hub_home() / "token";
  std::error_code absent;
  if (!is_regular_file(file, absent)) return {};
  return {std::string(trimmed(read_text_file(file, 4096))), shown(file)};
}

}  // namespace

bool is_switched_on(const char* variable) {
  const std::string value = ascii_lowercase(environment({variable}).value_or(""));
  return value == "1" || value == "on" || value == "yes" || value == "true";
}

HubClient::HubClient(std::string model, const Progress& progress)
    : model_(std::move(model)),
      progress_(progress),
      endpoint_(environment({"HF_ENDPOINT"}).value_or(official_hub)) {
  while (endpoint_.ends_with('/')) endpoint_.pop_back();
  std::tie(token_, token_source_) = find_token();
  if (token_.find_first_of("\r\n") != std::string::npos)
    fail("The Hugging Face token spans several lines. Check HF_TOKEN and the token file.");
}

HttpReply HubClient::request_patiently(const std::string& url, std::uint64_t from,
                                       const BodyReader& read_body) const {
  std::vector<std::string> headers;
  if (!token_.empty() && origin_of(url) == origin_of(endpoint_))
    headers.push_back("Authorization: Bearer " + token_);
  if (from > 0) headers.push_back(fmt::format("Range: bytes={}-", from));
  for (int waits = 0;; ++waits) {
    HttpReply reply = http_request(url, headers, read_body, progress_);
    const int seconds = parse_integer(reply.header("retry-after")).value_or(1 << waits);
    const bool is_busy = reply.status == 429 || reply.status >= 500;
    if (!is_busy || waits == most_waits || seconds > longest_wait) return reply;
    for (const auto end = Progress::Clock::now() + std::chrono::seconds(seconds);
         Progress::Clock::now() < end;) {
      progress_.throw_if_cancelled();
      std::this_thread::sleep_for(std::chrono::milliseconds(40));
    }
  }
}

HttpReply HubClient::request(const std::string& revision, const std::string& file,
                             std::uint64_t from, const BodyReader& read_body) const {
  std::string url = fmt::format("{}/{}/resolve/{}/{}", endpoint_, model_, revision, file);
  for (int count = 0; count < most_redirects; ++count) {
    HttpReply reply = request_patiently(url, from, read_body);
    if (reply.redirect.empty()) return reply;
    // A mirror passes a request on with a bare redirect. A file server could not describe the file.
    const bool describes_file =
        !reply.header("x-linked-etag").empty() || !reply.header("etag").empty();
    const bool is_complete =
        !reply.header("x-linked-etag").empty() && !reply.header("x-repo-commit").empty();
    if (!read_body &&
        (is_complete || (describes_file && origin_of(reply.redirect) != origin_of(url))))
      return reply;
    url = reply.redirect;
  }
  fail("The hub redirects {file} in circles. Check HF_ENDPOINT.", {{"file", file}});
}

void HubClient::refuse(const HttpReply& reply, const std::string& file) const {
  const std::string code = reply.header("x-error-code");
  if (reply.is_untrusted)
    fail(
        "The hub’s certificate is not trusted: {reason}. Install ca-certificates, or name the "
        "authority’s file in SSL_CERT_FILE or its folder in SSL_CERT_DIR.",
        {{"reason", reply.failure}});
  if (reply.status == 401 && !token_.empty() &&
      reply.header("x-error-message").starts_with("Invalid credentials"))
    fail("The hub rejected the token from {source}. Renew it, or remove it for a public model.",
         {{"source", token_source_}});
  if (!reply.failure.empty())
    fail(
        "Downloading {file} of {model} failed: {reason}. Check the connection and try again; it "
        "resumes.",
        {{"file", file}, {"model", model_}, {"reason", reply.failure}});
  if (code == "GatedRepo")
    fail("{model} is gated. Accept its terms on its page, and set HF_TOKEN.", {{"model", model_}});
  if (code == "RevisionNotFound") fail("{model} has no main revision.", {{"model", model_}});
  if (code == "RepoNotFound" || reply.status == 401)
    fail(
        "There is no model {model} that you may read. Check the spelling; a private one needs "
        "HF_TOKEN.",
        {{"model", model_}});
  fail_with(sentences(
      {tr("The hub answered {status} for {file} of {model}.",
          {{"status", reply.status}, {"file", file}, {"model", model_}}),
       reply.status == 403 ? tr("It does not allow this download.") : tr("Try again later.")}));
}

}  // namespace permlens
