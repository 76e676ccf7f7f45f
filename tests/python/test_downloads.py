import http.server
import os
import ssl
import subprocess
import threading


class EmptyHub(http.server.BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.send_response(404)
        self.end_headers()


def test_a_mirror_is_trusted_only_with_its_authority(tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "authorities" / "mirror.pem"
    certificate.parent.mkdir()
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=mirror -addext"
    names = ["subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*request.split(), *names], check=True, capture_output=True)
    subprocess.run(["openssl", "rehash", certificate.parent], check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)

    with http.server.HTTPServer(("127.0.0.1", 0), EmptyHub) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()

        def complaint(**variables):
            variables |= {"PATH": os.environ["PATH"], "HF_HOME": tmp_path}
            variables["HF_ENDPOINT"] = f"https://127.0.0.1:{server.server_port}"
            command = ["permlens", "download", "test/model"]
            return subprocess.run(command, env=variables, capture_output=True, text=True).stderr

        assert "SSL_CERT_FILE" in complaint()
        assert "has no config.json" in complaint(SSL_CERT_FILE=certificate)
        assert "has no config.json" in complaint(SSL_CERT_DIR=certificate.parent)
        server.shutdown()
