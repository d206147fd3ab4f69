apiVersion: v2
name: moodwire
description: Streaming sentiment for microblog posts, on your Apache Kafka cluster
type: application
version: 0.3.0
appVersion: "0.3.0"
