//! Demos that other engines recorded.

use temblor_net::{DemoReader, Protocol, Reader, Writer};

#[test]
fn every_demo_is_read_to_its_end_and_survives_rewriting() {
    let folders = ["librequake/id1", "samples/dem/vektar", "samples/dem/vgio", "yardstick/game"];
    let files =
        folders.iter().flat_map(|folder| temblor_testkit::shared_data().join(folder).read_dir().unwrap());
    let demos: Vec<_> = files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension() == Some("dem".as_ref()))
        .collect();
    assert!(demos.len() >= 21);
    for path in demos {
        let file = std::fs::read(&path).unwrap();
        let mut left = file.iter().skip_while(|&&byte| byte != b'\n').count() - 1;
        let mut demo = DemoReader::new(file).unwrap();
        let mut protocol = Protocol::default();
        while let Some(block) = demo.next_block() {
            left -= 16 + block.packet.len();
            let mut reader = Reader::new(block.packet, protocol);
            while let Some(message) = reader.message().unwrap_or_else(|error| panic!("{path:?}: {error}")) {
                let mut again = Vec::new();
                Writer::new(&mut again, protocol).message(&message);
                assert_eq!(Reader::new(&again, protocol).message(), Ok(Some(message)), "{path:?}");
                protocol = reader.protocol();
            }
        }
        assert_eq!(left, 0, "{path:?}");
    }
}
