package io.sealgate.gateway.s3.documents;

import static java.util.Objects.requireNonNullElse;

import io.sealgate.contract.Cors;
import io.sealgate.contract.CorsRule;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.XmlElement;
import io.sealgate.gateway.s3.wire.XmlWriter;

/** CORS rules in XML. */
public final class CorsDocuments {
  private CorsDocuments() {}

  public static Cors read(byte[] document) throws S3Exception {
    Cors.Builder cors = Cors.newBuilder();
    for (XmlElement given :
        XmlElement.parse(document, "CORSConfiguration").only("CORSRule").children()) {
      given.only(
          "ID", "AllowedOrigin", "AllowedMethod", "AllowedHeader", "ExposeHeader", "MaxAgeSeconds");
      CorsRule.Builder rule =
          cors.addRulesBuilder()
              .setId(requireNonNullElse(given.optional("ID"), ""))
              .addAllAllowedOrigins(given.words("AllowedOrigin"))
              .addAllAllowedMethods(given.words("AllowedMethod"))
              .addAllAllowedHeaders(given.words("AllowedHeader"))
              .addAllExposedHeaders(given.words("ExposeHeader"));
      given.withInt("MaxAgeSeconds", rule::setMaxAgeSeconds);
    }
    return cors.build();
  }

  public static Reply write(Cors cors) {
    XmlWriter xml = XmlWriter.document("CORSConfiguration");
    for (CorsRule rule : cors.getRulesList()) {
      xml.open("CORSRule")
          .addUnlessEmpty("ID", rule.getId())
          .addEach("AllowedOrigin", rule.getAllowedOriginsList())
          .addEach("AllowedMethod", rule.getAllowedMethodsList())
          .addEach("AllowedHeader", rule.getAllowedHeadersList())
          .addEach("ExposeHeader", rule.getExposedHeadersList());
      if (rule.hasMaxAgeSeconds()) {
        xml.add("MaxAgeSeconds", rule.getMaxAgeSeconds());
      }
      xml.close();
    }
    return xml.reply();
  }
}
