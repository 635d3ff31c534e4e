package dev.devicedrive.session;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an open session on a {@link FingerPhone}. */
abstract class OnFingerPhone {
  FingerPhone phone;

  @BeforeEach
  void startPhone(@TempDir Path scratch) {
    phone = new FingerPhone(scratch, "Android");
  }

  @AfterEach
  void stopPhone() {
    phone.close();
  }
}
