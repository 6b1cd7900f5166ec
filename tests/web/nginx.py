"""A served table behind nginx, with TLS, all on loopback. Mark its tests with `pytest.mark.proxy`."""

import shutil
import socket
import ssl
import subprocess

import httpx

from emberwatch.web import server
from tests.web.serving import LOOPBACK, Served, until

# Other addresses of loopback stand in for the Wi-Fi and for devices, which Linux allows with no setting up.
WIFI, ON_THE_WIFI, FAR_AWAY = "127.0.0.2", "127.0.0.3", "127.0.0.4"
NAME = "table.example.com"  # never looked up: clients connect to loopback, and give this name
HEADERS = "proxy_set_header Host $host; proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;"
CONFIG = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{
        listen {address} ssl; ssl_certificate certificate.pem; ssl_certificate_key key.pem;
        location / {{ proxy_pass {target}; {headers} }}
    }}
}}
"""


class BehindNginx(Served):
    """`url` gives public links. `client` is a distant phone, and `on_the_wifi` is one at the table."""

    HOST = WIFI

    def __init__(self, path, *scripts, headers=HEADERS, **options):
        self._folder = path.parent / "nginx"
        self._folder.mkdir()
        self._make_certificate()
        super().__init__(path, *scripts, **options)
        try:
            self._start_nginx(headers)
        except BaseException:
            self.__exit__()
            raise
        self.on_the_wifi = self._client(httpx.HTTPTransport(local_address=ON_THE_WIFI, verify=False))

    def local_url(self, name=None):
        return self.call(self.sharing.local_url, name)

    def another_client(self, address=FAR_AWAY):
        """A device that reaches the pages through nginx, and checks its certificate."""
        trust = ssl.create_default_context(cafile=self._folder / "certificate.pem")
        return self._client(_ToLoopback(local_address=address, verify=trust))

    def _client(self, transport):
        return self._clients.enter_context(httpx.Client(transport=transport, trust_env=False, timeout=30))

    def _make_certificate(self):
        command = (
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 "
            f"-subj /CN={NAME} -addext subjectAltName=DNS:{NAME} -keyout key.pem -out certificate.pem"
        )
        subprocess.run(command.split(), cwd=self._folder, check=True, capture_output=True)

    def _start_nginx(self, headers):
        program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
        assert program, "These tests need nginx."
        with socket.create_server((LOOPBACK, 0)) as free:
            port = free.getsockname()[1]
        self.public_url = f"https://{NAME}:{port}"
        self.call(self.sharing.use_public_url, self.public_url)
        config = CONFIG.format(
            address=f"{LOOPBACK}:{port}", target=self.sharing.proxy_target, headers=headers
        )
        (self._folder / "nginx.conf").write_text(config)
        nginx = subprocess.Popen([program, "-p", self._folder, "-c", "nginx.conf", "-e", "stderr"])
        self._clients.enter_context(nginx)
        self._clients.callback(nginx.terminate)
        until(lambda: nginx.poll() is not None or server.is_reachable(LOOPBACK, port))
        assert nginx.poll() is None, "nginx did not start."


class _ToLoopback(httpx.HTTPTransport):
    """Connects to loopback, whatever the URL's name."""

    def handle_request(self, request):
        request.extensions["sni_hostname"] = NAME
        request.url = request.url.copy_with(host=LOOPBACK)
        return super().handle_request(request)
