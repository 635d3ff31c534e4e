package dev.devicedrive.core.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.Launch;
import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.ServerProcess;
import dev.devicedrive.testing.ToolResult;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import mockwebserver3.MockResponse;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A cloud's hub speaks TLS. */
@Order(2)
class HttpsTest {
  private static final String START = "{'platformName':'Android'}";
  private static final String TAP = "{'steps':[{'action':'tap','target':'Pay'}]}";
  private static final String PAID =
      MockHub.android(MockHub.node("TextView", "text='Paid'", 100, 300));
  private static final HeldCertificate CERTIFICATE =
      new HeldCertificate.Builder().addSubjectAlternativeName("127.0.0.1").build();

  @TempDir Path scratch;

  /** A read that ignored the cancel would give up by itself after 90 seconds. */
  @Timeout(80)
  @Test
  void theSessionGoesOnAfterAStalledReadIsCancelled() throws Exception {
    try (MockHub hub = hub();
        ServerProcess server = trusting(hub).start()) {
      server.call("startSession", START).ok();
      CountDownLatch reading = new CountDownLatch(1);
      hub.on(
          "GET /source",
          command -> {
            hub.reset();
            hub.after("POST .*/click", PAID);
            reading.countDown();
            return new MockResponse.Builder().headersDelay(1, TimeUnit.HOURS).build();
          });
      int stalled = server.send("screen", "{}");
      reading.await();
      server.cancel(stalled);

      assertThat(server.call("act", TAP).ok().text()).contains("Paid");
      assertThat(hub.commands("POST .*/click")).hasSize(1);
    }
  }

  @Test
  void http2IsNotTakenThoughTheHubOffersIt() throws Exception {
    try (MockHub hub = hub();
        ServerProcess server = trusting(hub).start()) {
      server.call("startSession", START).ok();

      assertThat(hub.commands(".*"))
          .extracting(command -> command.request().getVersion())
          .containsOnly("HTTP/1.1");
    }
  }

  @Test
  void anUntrustedHubGetsNothingAndTheErrorSaysHowToTrustIt() {
    try (MockHub hub = hub();
        ServerProcess server = ServerProcess.in(scratch).env(hub.environment()).start()) {
      ToolResult refused = server.call("startSession", START);

      assertThat(refused.text()).contains("certificate", "javax.net.ssl.trustStore");
      assertThat(hub.commands(".*")).isEmpty();
    }
  }

  @Test
  void aCertificateGivenAsTheTrustStoreIsNamed() throws Exception {
    Path pem = Files.writeString(scratch.resolve("hub.pem"), CERTIFICATE.certificatePem());
    try (MockHub hub = hub();
        ServerProcess server = withTrustStore(hub, pem).start()) {
      assertThat(server.call("startSession", START).text())
          .contains("BAD_INPUT", "hub.pem", "keytool");
    }
  }

  private static MockHub hub() {
    HandshakeCertificates own =
        new HandshakeCertificates.Builder().heldCertificate(CERTIFICATE).build();
    return new MockHub(server -> server.useHttps(own.sslSocketFactory()));
  }

  private Launch trusting(MockHub hub) throws Exception {
    Path file = scratch.resolve("trusted.jks");
    KeyStore trusted = KeyStore.getInstance("JKS");
    trusted.load(null, null);
    trusted.setCertificateEntry("hub", CERTIFICATE.certificate());
    try (OutputStream out = Files.newOutputStream(file)) {
      trusted.store(out, "changeit".toCharArray());
    }
    return withTrustStore(hub, file);
  }

  private Launch withTrustStore(MockHub hub, Path file) {
    return ServerProcess.in(scratch)
        .env(hub.environment())
        .jvm("-Djavax.net.ssl.trustStore=" + file);
  }
}
