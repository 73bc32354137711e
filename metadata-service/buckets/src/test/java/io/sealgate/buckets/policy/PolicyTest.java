package io.sealgate.buckets.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.buckets.policy.Policy.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyTest {
  private static final String OPEN =
      "'Effect': 'Allow', 'Principal': '*', 'Action': 's3:*', 'Resource': '*'";

  /** The request's values are separated by spaces. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          StringEquals                 | ['a', 'b']    | b            | true
          StringEquals                 | 'a*'          | ab           | false
          StringEquals                 | 'a'           |              | false
          StringEqualsIfExists         | 'a'           |              | true
          StringEqualsIfExists         | 'a'           | b            | false
          StringNotEquals              | ['a', 'b']    | b            | false
          StringNotEquals              | 'a'           |              | true
          StringEqualsIgnoreCase       | 'Été'         | éTÉ          | true
          StringNotEqualsIgnoreCase    | 'a'           | A            | false
          StringLike                   | 'a*b?c*'      | axbxbyc      | true
          StringLike                   | 'a?'          | a😀          | true
          StringLike                   | 'a${*}'       | ab           | false
          StringLike                   | 'a${*}'       | a*           | true
          StringLike                   | '${aws:username}/x' | a*/x   | true
          StringLike                   | '${aws:username}/x' | ab/x   | false
          StringLike                   | '${aws:userid}*'    | a      | false
          StringNotLike                | 'a*'          | ba           | true
          NumericLessThan              | 1.2           | 1.1          | true
          NumericLessThanEquals        | '10'          | 9            | true
          NumericGreaterThan           | 10            | ten          | false
          NumericNotEquals             | 10            | 10.0         | false
          DateLessThan                 | '2030-01-01'  | 2029-12-31T23:59:59Z | true
          DateGreaterThanEquals        | 1000          | 1970-01-01T00:16:39Z | false
          Bool                         | false         | false        | true
          Null                         | 'true'        |              | true
          Null                         | false         |              | false
          IpAddress                    | '10.1.0.0/16' | 10.1.255.3   | true
          IpAddress                    | '10.1.0.0/16' | 10.2.0.0     | false
          IpAddress                    | '0.0.0.0/0'   | ::1          | false
          NotIpAddress                 | '2001:db8::/32' | 2001:db8::7 | false
          ForAllValues:StringEquals    | ['a', 'b']    | a b          | true
          ForAllValues:StringEquals    | ['a', 'b']    | a c          | false
          ForAllValues:StringEquals    | 'a'           |              | true
          ForAnyValue:StringEquals     | 'a'           | c a          | true
          ForAnyValue:StringNotEquals  | 'a'           |              | false
          """)
  void eachOperatorHoldsWhereItShould(
      String operator, String wanted, String actual, boolean holds) {
    Policy policy =
        read("{%s, 'Condition': {'%s': {'S3:Prefix': %s}}}".formatted(OPEN, operator, wanted));
    Facts facts =
        named ->
            switch (named.key()) {
              case PREFIX -> actual == null ? List.of() : List.of(actual.split(" ", -1));
              case USER_NAME -> List.of("a*");
              default -> List.of();
            };

    assertThat(policy.judge(null, Action.LIST_BUCKET, "", facts))
        .isEqualTo(holds ? Verdict.ALLOWED : Verdict.SILENT);
  }

  @Test
  void principalsActionsAndResourcesCanEachBeInvertedAndADenialWins() {
    Policy policy =
        read(
            """
            [{'Effect': 'Allow', 'Principal': {'AWS': ['ann', 'arn:aws:iam::bob:root']}, 'NotAction': 's3:delete*', 'NotResource': 'arn:aws:s3:::bucket/own/*'},
             {'Effect': 'Deny', 'NotPrincipal': {'CanonicalUser': 'ann'}, 'Action': 's3:Put*', 'Resource': 'arn:aws:s3:::buck?t/*'}]
            """);
    Facts none = named -> List.of();

    assertThat(policy.userNames()).containsExactly("ann", "bob");
    assertThat(policy.judge("ann", Action.PUT_OBJECT, "k", none)).isEqualTo(Verdict.ALLOWED);
    assertThat(policy.judge("bob", Action.PUT_OBJECT, "k", none)).isEqualTo(Verdict.DENIED);
    assertThat(policy.judge("bob", Action.PUT_BUCKET_ACL, "", none)).isEqualTo(Verdict.ALLOWED);
    assertThat(policy.judge("ann", Action.DELETE_OBJECT, "k", none)).isEqualTo(Verdict.SILENT);
    assertThat(policy.judge("ann", Action.GET_OBJECT, "own/k", none)).isEqualTo(Verdict.SILENT);
    assertThat(policy.judge(null, Action.GET_OBJECT, "k", none)).isEqualTo(Verdict.SILENT);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'StringLike': {'aws:Referer': 'https://example.com/'} | true
          'IpAddress': {'aws:SourceIp': '10.0.0.0/8'}           | false
          'IpAddress': {'aws:SourceIp': ['10.0.0.0/8', '0.0.0.0/1']} | true
          'NotIpAddress': {'aws:SourceIp': '10.0.0.1'}          | true
          'StringEquals': {'aws:username': 'ann'}               | false
          'StringEqualsIfExists': {'aws:username': 'ann'}       | true
          'StringLike': {'aws:username': 'a*'}                  | true
          """)
  void onlyFixedUsersOrNetworksKeepAPolicyFromBeingPublic(String condition, boolean open) {
    assertThat(read("{%s, 'Condition': {%s}}".formatted(OPEN, condition)).isPublic())
        .isEqualTo(open);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'Allow'         | 'allow'                                   | Effect
          'Principal'     | 'NotPrincipal'                            | NotPrincipal
          'Principal': '*' | 'Principal': {'Service': 'logging'}      | Service
          'Principal': '*' | 'Principal': {'AWS': 'arn:aws:iam:::user/*'} | user/*
          's3:*'          | 's3:GetObjekt'                            | GetObjekt
          's3:*'          | []                                        | Action
          'Resource': '*' | 'Resource': 'arn:aws:s3:::other/*'        | other
          'Resource': '*' | 'Resource': 'arn:aws:s3:::bucket/${x}'    | x
          'Resource': '*' | 'Resource': 'arn:aws:s3:::bucket/${aws:Referer}' | variable
          's3:*', 'Resource': '*' | 's3:GetObject', 'Resource': 'arn:aws:s3:::bucket' | BUCKET/*
          'Resource': '*' | 'Resource': '*', 'NotResource': '*'       | NotResource
          'Resource': '*' | 'Resource': '*', 'Resource': '*'          | twice
          'Effect'        | 'Conditions': {}, 'Effect'                | Conditions
          'Effect'        | 'Condition': {'StringEquals': {'aws:SourceVpc': 'a'}}, 'Effect' | SourceVpc
          'Effect'        | 'Condition': {'StringIs': {'s3:prefix': 'a'}}, 'Effect'         | StringIs
          'Effect'        | 'Condition': {'NotLike': {'s3:prefix': 'a'}}, 'Effect'          | Like
          'Effect'        | 'Condition': {'Bool': {'aws:SecureTransport': 'yes'}}, 'Effect' | true or false
          'Effect'        | 'Condition': {'IpAddress': {'aws:SourceIp': 'example.com'}}, 'Effect' | example.com
          'Effect'        | 'Condition': {'DateLessThan': {'aws:CurrentTime': 'soon'}}, 'Effect'  | soon
          """)
  void whatIsNotUnderstoodIsRefusedByName(String part, String instead, String named) {
    assertThatThrownBy(() -> read("{" + OPEN.replace(part, instead) + "}"))
        .isInstanceOfSatisfying(
            PolicyException.class, refused -> assertThat(refused.sentence()).contains(named));
  }

  @Test
  void aMatchThatWouldTakeTooLongIsADenial() {
    Policy policy =
        read(
            "{%s, 'Condition': {'StringNotLike': {'aws:UserAgent': '*%sb'}}}"
                .formatted(OPEN, "a".repeat(5000)));

    assertThat(policy.judge(null, Action.LIST_BUCKET, "", named -> List.of("a".repeat(100))))
        .isEqualTo(Verdict.ALLOWED);
    assertThat(policy.judge(null, Action.LIST_BUCKET, "", named -> List.of("a".repeat(10_000))))
        .isEqualTo(Verdict.DENIED);
  }

  private static Policy read(String statements) {
    return Policy.read(
        ("{'Version': '2012-10-17', 'Statement': " + statements + "}").replace('\'', '"'),
        "bucket");
  }
}
