#include "core/hub/http.hpp"

#include <curl/curl.h>

#include <memory>

#include "core/base/error.hpp"
#include "core/base/strings.hpp"
#include "core/checkpoint/hub_cache.hpp"

namespace permlens {
namespace {

constexpr long patience = 30;  // seconds without a byte

struct Transfer {
  CURL* curl;
  const BodyReader& read_body;
  const Progress& progress;
  HttpReply reply;
  std::exception_ptr error;  // exceptions must not pass through libcurl

  bool attempt(const std::function<void()>& work) {
    try {
      work();
    } catch (...) {
      error = std::current_exception();
    }
    return !error;
  }
};

std::size_t on_header(char* bytes, std::size_t /*size*/, std::size_t count, void* user) {
  const std::string_view line(bytes, count);
  if (const auto colon = line.find(':'); colon != std::string_view::npos) {
    static_cast<Transfer*>(user)->reply.headers[ascii_lowercase(line.substr(0, colon))] =
        trimmed(line.substr(colon + 1));
  }
  return count;
}

std::size_t on_body(char* bytes, std::size_t /*size*/, std::size_t count, void* user) {
  Transfer& transfer = *static_cast<Transfer*>(user);
  curl_easy_getinfo(transfer.curl, CURLINFO_RESPONSE_CODE, &transfer.reply.status);
  return transfer.attempt([&] { transfer.read_body(transfer.reply, {bytes, count}); }) ? count : 0;
}

int on_tick(void* user, curl_off_t /*total*/, curl_off_t /*now*/, curl_off_t /*upload_total*/,
            curl_off_t /*uploaded*/) {
  Transfer& transfer = *static_cast<Transfer*>(user);
  return transfer.attempt([&] { transfer.progress.throw_if_cancelled(); }) ? 0 : 1;
}

}  // namespace

HttpReply http_request(const std::string& url, const std::vector<std::string>& headers,
                       const BodyReader& read_body, const Progress& progress) {
  static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
  if (!url.starts_with("https://") && !url.starts_with("http://"))
    fail("\"{address}\" is not a web address. Check HF_ENDPOINT.", {{"address", excerpt(url)}});
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> owner(
      started == CURLE_OK ? curl_easy_init() : nullptr, curl_easy_cleanup);
  CURL* curl = owner.get();
  if (curl == nullptr) fail("libcurl could not start.");
  std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> lines(
      curl_slist_append(nullptr, "Accept-Encoding: identity"), curl_slist_free_all);
  for (const std::string& header : headers) curl_slist_append(lines.get(), header.c_str());

  Transfer transfer{curl, read_body, progress, {}, {}};
  curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, lines.get());
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "permlens");
  curl_easy_setopt(curl, CURLOPT_NOBODY, read_body ? 0L : 1L);
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  if (const auto file = environment({"SSL_CERT_FILE"}))
    curl_easy_setopt(curl, CURLOPT_CAINFO, file->c_str());
  if (const auto folder = environment({"SSL_CERT_DIR"}))
    curl_easy_setopt(curl, CURLOPT_CAPATH, folder->c_str());
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, patience);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, 4 * patience);
  curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, on_header);
  curl_easy_setopt(curl, CURLOPT_HEADERDATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, on_body);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, on_tick);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &transfer);
  const CURLcode outcome = curl_easy_perform(curl);
  if (transfer.error) std::rethrow_exception(transfer.error);

  const char* redirect = nullptr;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &transfer.reply.status);
  curl_easy_getinfo(curl, CURLINFO_REDIRECT_URL, &redirect);
  if (redirect != nullptr) transfer.reply.redirect = redirect;
  if (outcome != CURLE_OK) transfer.reply.failure = curl_easy_strerror(outcome);
  transfer.reply.is_untrusted =
      outcome == CURLE_PEER_FAILED_VERIFICATION || outcome == CURLE_SSL_CACERT_BADFILE;
  return transfer.reply;
}

WebOrigin origin_of(const std::string& url) {
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> parsed(curl_url(), curl_url_cleanup);
  if (curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK) return {};
  const auto part = [&](CURLUPart which) {
    char* text = nullptr;
    curl_url_get(parsed.get(), which, &text, CURLU_DEFAULT_PORT);
    const std::unique_ptr<char, decltype(&curl_free)> owner(text, curl_free);
    return ascii_lowercase(text != nullptr ? text : "");
  };
  return {part(CURLUPART_SCHEME), part(CURLUPART_HOST), part(CURLUPART_PORT)};
}

}  // namespace permlens
